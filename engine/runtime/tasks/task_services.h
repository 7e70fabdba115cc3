#pragma once

#include "signalbox/tasks/task_registry.h"
#include "signalbox/worker/services/service.h"

namespace signalbox {

/// As in WorkerOptions.
struct JobOptions {
    std::vector<std::string> queues;
    int concurrency;
    Duration lease;
    /// How many the executions share.
    int connections = 0;
};

/// The two services that run executions: one claims them, and one records them and renews their leases.
std::vector<std::unique_ptr<Service>> makeTaskServices(const WorkerContext& context, const JobOptions& options,
                                                       TaskRegistry& registry);

} // namespace signalbox
