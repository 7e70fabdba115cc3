#pragma once

#include "signalbox/core/json_log.h"
#include "signalbox/events/client.h"
#include "signalbox/tasks/job.h"
#include "signalbox/tasks/joint_progress.h"
#include "signalbox/tasks/memory_budget.h"
#include "signalbox/tasks/run.h"
#include "signalbox/tasks/task.h"
#include "signalbox/worker/services/troubles.h"

#include <atomic>

namespace signalbox {

/// A pass over a job. Steps that touch only the database are gathered, and recorded with those of other executions when
/// the pass ends, or before anything else is done for this one.
class ExecutionRun : public Run {
public:
    /// What all runs of one worker have in common.
    struct Shared {
        Client client;
        Troubles& troubles;
        std::atomic<bool> stopping = false;
        JointProgress progress{client.database()};
        /// For the details of large jobs: one turn to fetch them, and room to parse them.
        MemoryBudget fetching{1};
        MemoryBudget parsed{std::size_t{96} << 20};
    };

    /// `isStopped` is raised when the job turns out to be this worker's no more.
    ExecutionRun(Shared& shared, const Job& job, const std::atomic<bool>& isStopped);

    /// Runs the task and records a failure. Returns what else there is to record, which the caller does.
    std::optional<Pass> run(const std::function<const Task&()>& findTask);

    const ExecutionId& id() const override { return m_job.id; }
    const Json& input() override;
    const Json& metadata() override;
    std::optional<Event> event() override;
    int failures() const override;
    bool stopRequested() const override { return m_shared.stopping || m_isStopped || isOverdue(); }
    void checkPayload(const std::string& event, const Json& payload) override;
    std::optional<std::string> effectKey(const std::string& channel) const override;
    Json resultsOfRounds(const std::string& loop) override;
    void flush() override;

private:
    const Json& steps() override;
    void approach() override;
    void take(StepAction action) override;
    Json takeNow(StepAction action) override;
    const Json* begin(StepAction action) override;

    Row details();
    log::Ids ids() const;
    /// Returns only if the task has completed.
    Pass runTask(const Task& task);
    void startTimeout(const Task& task);
    bool isOverdue() const { return m_overdueAt && std::chrono::steady_clock::now() >= *m_overdueAt; }
    [[noreturn]] void park();
    [[noreturn]] void endWith(StepAction action);
    void append(StepAction action);
    /// Sends what has been appended, and returns the last step's result.
    Json sendActions();
    [[noreturn]] void release(bool oneByOne);
    Pass completedWith(const Json& result);
    [[noreturn]] void armCancels(const Context& context, const Json& cancels);
    /// Gives the thread to other executions. `reason` is for the trace.
    [[noreturn]] void defer(const std::optional<std::string>& reason);
    void fetchLargeDetails();
    Result fenced(std::string_view sql, std::vector<Parameter> parameters);
    /// Repeats `call` until the database is back. Such an outage is no failure of the task.
    void persist(const std::function<void()>& call);
    void recordFailure(const std::string& error, const RetryPolicy* retry, bool hasHandler);

    Shared& m_shared;
    const Job& m_job;
    const std::atomic<bool>& m_isStopped;
    /// False for an execution whose gathered steps have been refused.
    bool m_gathers;
    /// As in `Pass`, and whether their last ends it.
    std::string m_actions;
    bool m_hasEnding = false;
    std::optional<std::string> m_stepOfLastAction;
    /// See signalbox.emit_for_steps.
    std::string m_lastEmitted;
    int m_runOfEmits = 0;
    std::optional<Duration> m_timeout;
    std::optional<std::chrono::steady_clock::time_point> m_overdueAt;
    MemoryBudget::Reservation m_room;
    std::optional<Result> m_largeDetails;
    std::optional<Json> m_input;
    std::optional<Json> m_metadata;
    std::optional<Json> m_steps;
};

} // namespace signalbox
