#pragma once

#include "signalbox/database/database.h"
#include "tests/faults/evidence.h"

#include <atomic>
#include <random>
#include <thread>

namespace signalbox::faults {

/// Resolves ambiguous effects by looking at the receiver's log, retries, replays and runs maintenance,
/// all the while and through the same faults as everyone else.
class Operator {
public:
    Operator(const std::string& url, Evidence& evidence, unsigned seed);

    void requestMaintenance() { m_maintenanceWanted = true; }
    /// From now on it does nothing, so that the system can come to rest.
    void standBack();
    /// Adds the effects that are ambiguous now to the evidence, and returns them.
    Result noteAmbiguous();

private:
    void repeat(const std::stop_token& stop, const std::function<void()>& action);
    void resolveAmbiguous();
    void replaySome();
    void maintain();

    Database m_database;
    Evidence& m_evidence;
    std::mt19937 m_random;
    std::atomic<bool> m_maintenanceWanted = false;
    std::jthread m_deciding;
    std::jthread m_maintaining;
};

} // namespace signalbox::faults
