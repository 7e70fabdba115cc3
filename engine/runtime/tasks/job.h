#pragma once

#include "signalbox/database/result.h"

namespace signalbox {

struct JobLease {
    ExecutionId id;
    std::int64_t token = 0;
    /// Lives for as long as the worker holds an execution that may be what kills workers.
    std::shared_ptr<void> suspicion = {};
};

/// What one pass of a task has left to be recorded. It is JSON text, which takes far less room than its values.
struct Pass : JobLease {
    /// Objects with commas between them, of which the last ends the pass. Empty if it has only completed.
    std::string actions;
    /// If it has only completed.
    std::optional<std::string> result;

    std::size_t bytes() const { return actions.size() + (result ? result->size() : 0); }
};

/// An execution that this worker holds a lease on.
struct Job : JobLease {
    /// The job's row of signalbox.claim_jobs. It is read only when the task asks.
    Result claim;
    int row = 0;

    Row details() const { return claim[row]; }
};

/// The ids and tokens of some jobs, as the SQL functions take them.
struct JobKeys {
    std::vector<ExecutionId> ids;
    std::vector<std::int64_t> tokens;

    void add(const JobLease& job) {
        ids.push_back(job.id);
        tokens.push_back(job.token);
    }
};

} // namespace signalbox
