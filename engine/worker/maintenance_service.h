#pragma once

#include "signalbox/services/service.h"

namespace signalbox {

/// Registers each queue's daily maintenance, and works through the runs that are open.
class MaintenanceService : public Service {
public:
    explicit MaintenanceService(WorkerContext context) : m_context(std::move(context)) {}

    Round work() override;

private:
    WorkerContext m_context;
    std::vector<std::int64_t> m_openRuns;
    std::chrono::steady_clock::time_point m_nextCheck;
};

} // namespace signalbox
