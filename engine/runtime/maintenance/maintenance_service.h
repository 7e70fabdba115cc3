#pragma once

#include "signalbox/worker/services/service.h"
#include "signalbox/worker/services/shrinking_batches.h"

#include <deque>

namespace signalbox {

/// Registers each queue's daily maintenance, works through the runs that are open, indexes stored events by a new
/// `about`, and watches the clock.
class MaintenanceService : public Service {
public:
    explicit MaintenanceService(WorkerContext context) : m_context(std::move(context)) {}

    std::string name() const override { return "maintenance"; }
    Round work() override;

private:
    bool followClock();
    bool indexStoredSubjects();
    void continueRun();

    WorkerContext m_context;
    std::deque<std::int64_t> m_openRuns;
    BatchSize m_batch{1000};
    std::chrono::steady_clock::time_point m_nextCheck;
    std::chrono::steady_clock::time_point m_nextSubjectCheck;
    std::chrono::steady_clock::time_point m_nextClockReading;
    std::chrono::steady_clock::time_point m_nextTimerCheck;
    std::chrono::steady_clock::time_point m_afterStepUntil;
};

} // namespace signalbox
