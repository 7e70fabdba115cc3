#pragma once

#include "signalbox/database/database.h"
#include "signalbox/tasks/job.h"

#include <condition_variable>
#include <mutex>

namespace signalbox {

/// Lets the running executions of a worker record their steps in one commit. Whoever comes first writes for all that
/// wait.
class JointProgress {
public:
    explicit JointProgress(Database database) : m_database(std::move(database)) {}

    /// Returns the result of `lastStep` after the commit. With none, the caller has to record its `actions` alone, and
    /// then meets its own error or wait.
    std::optional<Json> record(const JobLease& job, std::string_view actions,
                               const std::optional<std::string>& lastStep);

private:
    struct Entry {
        const JobLease& job;
        std::string_view actions;
        const std::optional<std::string>& lastStep;
        std::optional<Json> result = {};
        bool isOver = false;
    };

    void write(const std::vector<Entry*>& entries) const;

    Database m_database;
    std::mutex m_mutex;
    std::condition_variable m_written;
    std::condition_variable m_allHaveCome;
    std::vector<Entry*> m_waiting;
    bool m_hasWriter = false;
    /// How many were here when the last commit ended, and until when they are expected back.
    std::size_t m_expected = 0;
    std::chrono::steady_clock::time_point m_expectedUntil;
};

} // namespace signalbox
