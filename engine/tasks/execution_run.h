#pragma once

#include "signalbox/events/client.h"
#include "signalbox/services/troubles.h"
#include "signalbox/tasks/job.h"
#include "signalbox/tasks/memory_budget.h"
#include "signalbox/tasks/task.h"

#include <atomic>
#include <set>

namespace signalbox {

/// One pass of a task over one job: what Context works through.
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

    /// Runs the task and records a failure. Returns the result if the execution completed; the caller records that.
    std::optional<Completion> run(const std::function<const Task&()>& findTask);

    const Job& job() const { return m_job; }
    Row details();
    const Json& input();
    const Json& metadata();
    int failures() const { return m_failures; }
    bool stopRequested() const { return m_shared.stopping; }
    void checkPayload(const std::string& event, const Json& payload);

    /// The step's result if it has finished before. Otherwise it is the step under way from here on.
    const Json* enterStep(const std::string& step, std::string_view kind);

    /// These run a statement whose first parameters are the execution's id and the fencing token.
    template <typename... Arguments>
    Json recordStep(std::string_view sql, const Arguments&... arguments) {
        Json result = fenced(sql, {toParameter(arguments)...}).value().json();
        m_step.reset();
        m_stepHasActed = false;
        m_failures = 0;
        return result;
    }
    template <typename... Arguments>
    [[noreturn]] void suspendWith(std::string_view sql, const Arguments&... arguments) {
        fenced(sql, {toParameter(arguments)...});
        leave();
    }

private:
    /// No std::exception, so that a task's own handlers let it pass.
    struct Suspension {};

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
    bool m_left = false;
    std::optional<std::string> m_step;
    /// Whether the step under way has run code that should not run twice.
    bool m_stepHasActed = false;
    std::set<std::string> m_stepsSeen;
    MemoryBudget::Reservation m_room;
    std::optional<Result> m_largeDetails;
    std::optional<Json> m_input;
    std::optional<Json> m_metadata;
    std::optional<Json> m_finishedSteps;
};

} // namespace signalbox
