#pragma once

#include "signalbox/worker/services/service.h"
#include "signalbox/worker/worker.h"

#include <ctime>

namespace signalbox {

/// Every five seconds: says that this worker is alive and what it has seen, folds the counters, logs the findings, and
/// checks the schema's version.
class HeartbeatService : public Service {
public:
    HeartbeatService(WorkerContext context, std::vector<std::string> tasks, const WorkerOptions& options);

    std::string name() const override { return "the heartbeat"; }

    /// From any thread.
    void setProblems(Json problems);

    /// Also before the other services start, so that they do not find the database held for want of it.
    void testify();
    /// Likewise, so that the timeline sees what had piled up.
    void announce();

    Round work() override;
    Round finish() override;

private:
    void requireOwnSchema() const;
    void report(const Json& problems, const std::vector<std::string>& troubles);
    void keepRecords();
    void probeDisk();
    /// Of one core, since the call before.
    std::optional<int> cpuPercent();

    WorkerContext m_context;
    Duration m_lease;
    int m_threads;
    /// Why nothing is sent, as last logged.
    std::string m_hold;
    std::vector<std::string> m_reportedTroubles;
    std::vector<std::string> m_tasks;
    std::optional<std::vector<std::string>> m_queues;
    std::mutex m_problemsMutex;
    Json m_problems = Json::object();
    Json m_reportedProblems;
    std::chrono::steady_clock::time_point m_nextBeat;
    std::chrono::steady_clock::time_point m_nextDiskProbe;
    std::chrono::steady_clock::time_point m_cpuReadAt = std::chrono::steady_clock::now();
    std::clock_t m_cpuTime = std::clock();
    std::optional<int> m_cpuPercent;
};

} // namespace signalbox
