#pragma once

#include "signalbox/events/client.h"

namespace signalbox {

/// What an operator does to queues, executions, waits, failed dispatches and problems. Every change is audited under
/// `by`. An action on many passes over those that it no longer applies to, and returns how many it changed.
class QueueActions {
public:
    QueueActions(Database database, std::string by) : m_database(std::move(database)), m_by(std::move(by)) {}

    /// Pausing "internal" stops dispatch.
    void setQueuePaused(std::string_view queue, bool paused, std::string_view note = {}) const;
    /// The ticks of a pause are not made up for.
    void setSchedulePaused(std::string_view schedule, bool paused, std::string_view note = {}) const;
    /// Emits its event for the present time.
    EventId runSchedule(std::string_view schedule, std::string_view note = {}) const;

    /// As those of `Client`, under the operator's name.
    void setSchedule(const Schedule& schedule, std::string_view note = {}) const;
    bool removeSchedule(std::string_view schedule, std::string_view note = {}) const;
    /// As `Client::invoke`, and audited.
    ExecutionId invoke(std::string_view task, const Json& input, const InvokeOptions& options = {},
                       std::string_view note = {}) const;
    /// Retires a C++ task, so that events no longer start it. Its executions stay.
    void removeTask(std::string_view task, std::string_view note = {}) const;

    /// Failed and cancelled executions go on from their first unfinished step.
    std::int64_t retryExecutions(const std::vector<ExecutionId>& executions, std::string_view note = {}) const;
    /// The same on today's version of their workflows. Finished steps whose id and kind it has too are kept.
    std::int64_t retryExecutionsOnLatest(const std::vector<ExecutionId>& executions, std::string_view note = {}) const;
    /// Executions that have ended, in any way, run again from `step` on today's version. What has been sent is not sent
    /// again.
    std::int64_t retryExecutionsFrom(const std::vector<ExecutionId>& executions, std::string_view step,
                                     std::string_view note = {}) const;
    /// Live executions go on with today's version of their workflows.
    std::int64_t moveExecutions(const std::vector<ExecutionId>& executions, std::string_view note = {}) const;
    /// With all their descendants.
    std::int64_t cancelExecutions(const std::vector<ExecutionId>& executions, std::string_view note = {}) const;

    /// Ends the wait at `step` with an event of the awaited name, whether it matches the filter or not.
    /// Throws Conflict if that wait has ended.
    void resumeWait(const ExecutionId& execution, std::string_view step, const EventId& event,
                    std::string_view note = {}) const;
    /// Takes the ids of `signalbox.waits`, so that a later wait of the same execution is left alone.
    std::int64_t timeOutWaits(const std::vector<std::int64_t>& waits, std::string_view note = {}) const;

    /// Returns how many were dispatched this time.
    std::int64_t retryDispatch(const std::vector<EventId>& events, std::string_view note = {}) const;
    /// Gives up on the events and frees their dedupe keys.
    std::int64_t discardDispatch(const std::vector<EventId>& events, std::string_view note = {}) const;

    /// Takes the ids of `signalbox.problems`. Each comes back when it recurs.
    std::int64_t acknowledgeProblems(const std::vector<ProblemId>& problems, std::string_view note = {}) const;

private:
    Database m_database;
    std::string m_by;
};

} // namespace signalbox
