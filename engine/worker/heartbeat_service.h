#pragma once

#include "signalbox/services/service.h"

namespace signalbox {

/// Every five seconds: says that this worker is alive, folds the counters, and checks the schema's version.
class HeartbeatService : public Service {
public:
    HeartbeatService(Database database, std::string workerId, std::vector<std::string> tasks,
                     const std::vector<std::string>& queues);

    /// From any thread.
    void setProblems(Json problems);

    Round work() override;
    Round finish() override;

private:
    Database m_database;
    std::string m_workerId;
    std::vector<std::string> m_tasks;
    std::optional<std::vector<std::string>> m_queues;
    std::mutex m_problemsMutex;
    Json m_problems = Json::object();
    Json m_reportedProblems;
    std::chrono::steady_clock::time_point m_nextBeat;
};

} // namespace signalbox
