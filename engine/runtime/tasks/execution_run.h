#pragma once

#include "signalbox/events/client.h"
#include "signalbox/tasks/job.h"
#include "signalbox/tasks/memory_budget.h"
#include "signalbox/tasks/step_action.h"
#include "signalbox/tasks/task.h"
#include "signalbox/worker/services/troubles.h"

#include <atomic>
#include <set>

namespace signalbox {

/// One pass of a task over one job: what Context works through. Steps that touch only the database are gathered, and
/// recorded with those of other executions when the pass ends, or before anything else is done for this one.
class ExecutionRun {
public:
    /// What all runs of one worker have in common.
    struct Shared {
        Client client;
        Troubles& troubles;
        std::atomic<bool> stopping = false;
        /// For the details of large jobs: one turn to fetch them, and room to parse them.
        MemoryBudget fetching{1};
        MemoryBudget parsed{std::size_t{96} << 20};
    };

    ExecutionRun(Shared& shared, const Job& job);

    /// Runs the task and records a failure. Returns what else there is to record, which the caller does.
    std::optional<Pass> run(const std::function<const Task&()>& findTask);

    const Job& job() const { return m_job; }
    Row details();
    const Json& input();
    const Json& metadata();
    int failures() const { return m_failures; }
    bool stopRequested() const { return m_shared.stopping; }
    void checkPayload(const std::string& event, const Json& payload);

    /// The step's result if it has finished before. Otherwise it is the step under way from here on.
    const Json* enterStep(const std::string& step, std::string_view kind);

    /// The name under which the step under way is recorded: inside loops, with the number of each round.
    const std::string& step() const { return m_step.value(); }
    void leaveStep() { m_step.reset(); }
    [[noreturn]] void failAt(const std::string& step, const std::string& reason);

    /// Runs one round of the loop that is the step under way, and returns the steps that it entered.
    std::vector<std::string> runRound(std::int64_t number, std::int64_t times, const std::function<void()>& body);

    /// False for an execution whose gathered steps have been refused.
    bool gathers() const { return m_gathers; }
    /// Finishes the step under way with an action that is recorded later.
    void gather(StepAction action);
    [[noreturn]] void endWith(StepAction action);
    /// Records what has been gathered.
    void flush();

    /// Records the step under way at once, and returns its result. If it has none yet, the execution is parked.
    Json recordNow(StepAction action);
    /// For a call or a child: ends the pass with it, or fetches the answer that the execution was woken for.
    Json awaitAnswer(StepAction action);

private:
    /// No std::exception, so that a task's own handlers let it pass.
    struct Suspension {};

    void append(StepAction action);
    /// Sends what has been appended, and returns the last step's result.
    Result sendActions();
    [[noreturn]] void release(bool oneByOne);
    Pass completedWith(const Json& result);
    Json finishStep(Json result);
    [[noreturn]] void armCancels(const Context& context, const Json& cancels);
    [[noreturn]] void leave();
    /// Gives the thread to other executions. `reason` is for the trace.
    [[noreturn]] void defer(const std::optional<std::string>& reason);
    void fetchLargeDetails();
    Result fenced(std::string_view sql, std::vector<Parameter> parameters);
    /// Repeats `call` until the database is back. Such an outage is no failure of the task.
    void persist(const std::function<void()>& call);
    void recordFailure(const std::string& error, const RetryPolicy* retry);

    Shared& m_shared;
    const Job& m_job;
    int m_failures;
    bool m_gathers;
    bool m_left = false;
    bool m_hasTakenStep = false;
    /// As in `Pass`, and whether their last ends it.
    std::string m_actions;
    bool m_hasEnding = false;
    /// See signalbox.emit_for_steps.
    std::string m_lastEmitted;
    int m_runOfEmits = 0;
    std::optional<std::string> m_step;
    /// Whether the step under way has run code that should not run twice.
    bool m_stepHasActed = false;
    std::set<std::string> m_stepsSeen;
    /// Of the rounds under way: such as ".2.1", how many there can be in all, and the steps of the innermost.
    std::string m_rounds;
    std::int64_t m_roundsInAll = 1;
    std::vector<std::string> m_stepsOfRound;
    MemoryBudget::Reservation m_room;
    std::optional<Result> m_largeDetails;
    std::optional<Json> m_input;
    std::optional<Json> m_metadata;
    std::optional<Json> m_finishedSteps;
};

} // namespace signalbox
