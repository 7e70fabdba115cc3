#pragma once

#include "signalbox/worker/services/scan_pacer.h"
#include "signalbox/worker/services/service.h"

#include <set>

namespace signalbox {

/// What a worker does for the whole ledger about once a second: it settles the leases that have run out, doubts what
/// receivers have forgotten, uses receipts that had to wait, discards what has expired, and logs the channels that have
/// paused themselves.
class LedgerUpkeep {
public:
    enum class Found { Nothing, Work, ClockJump };

    explicit LedgerUpkeep(WorkerContext context) : m_context(std::move(context)) {}

    Found run();
    /// As of the last run.
    std::optional<Timestamp> databaseTime() const { return m_databaseTime; }

    /// After an outage or a jump of the clock, other workers hold leases that only seem to have run out. They get
    /// time to say so.
    void spareOthers() { m_sparesOthersUntil = Clock::now() + std::chrono::seconds(2); }
    bool isSparingOthers() const { return Clock::now() < m_sparesOthersUntil; }
    /// An attempt has gone wrong.
    void expectPauses() { m_expectsPauses = true; }
    void logPauses();

private:
    using Clock = std::chrono::steady_clock;

    bool clockHasJumped();

    WorkerContext m_context;
    ScanPacer m_scans{m_context.isDraining};
    Clock::time_point m_ranAt;
    Clock::time_point m_sparesOthersUntil;
    std::optional<Timestamp> m_databaseTime;
    bool m_expectsPauses = false;
    std::set<std::string> m_pausesLogged;
};

} // namespace signalbox
