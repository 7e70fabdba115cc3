#include "signalbox/tasks/queue_actions.h"

namespace signalbox {

void QueueActions::setQueuePaused(std::string_view queue, bool paused, std::string_view note) const {
    m_database.query("select signalbox.set_queue_paused($1, $2, $3, $4)", queue, paused, m_by, note);
}

void QueueActions::setSchedulePaused(std::string_view schedule, bool paused, std::string_view note) const {
    m_database.query("select signalbox.set_schedule_paused($1, $2, $3, $4)", schedule, paused, m_by, note);
}

EventId QueueActions::runSchedule(std::string_view schedule, std::string_view note) const {
    return m_database.query("select signalbox.run_schedule($1, $2, $3)", schedule, m_by, note).value().id<EventId>();
}

void QueueActions::setSchedule(const Schedule& schedule, std::string_view note) const {
    Client(m_database).checkSchedule(schedule);
    m_database.query("select signalbox.set_schedule($1, $2, $3, $4, $5, $6, $7)", schedule.name, schedule.cron,
                     schedule.timezone, schedule.event, schedule.payload, m_by, note);
}

bool QueueActions::removeSchedule(std::string_view schedule, std::string_view note) const {
    return m_database.query("select signalbox.remove_schedule($1, $2, $3)", schedule, m_by, note).value().boolean();
}

ExecutionId QueueActions::invoke(std::string_view task, const Json& input, const InvokeOptions& options,
                                 std::string_view note) const {
    const Parameter queue = options.queue.empty() ? std::nullopt : Parameter(options.queue);
    return m_database
        .query("select signalbox.invoke_task($1, $2, null, $3, $4, $5, $6, $7, $8)", task, input, options.dedupeKey,
               unlessNull(options.metadata), queue, m_by, note, options.at)
        .value()
        .id<ExecutionId>();
}

void QueueActions::removeTask(std::string_view task, std::string_view note) const {
    m_database.query("select signalbox.remove_task($1, $2, $3)", task, m_by, note);
}

std::int64_t QueueActions::retryExecutions(const std::vector<ExecutionId>& executions, std::string_view note) const {
    return m_database.query("select signalbox.retry_executions($1, $2, $3)", executions, m_by, note).value().integer();
}

std::int64_t QueueActions::retryExecutionsOnLatest(const std::vector<ExecutionId>& executions,
                                                   std::string_view note) const {
    return m_database.query("select signalbox.retry_executions($1, $2, $3, p_latest => true)", executions, m_by, note)
        .value()
        .integer();
}

std::int64_t QueueActions::retryExecutionsFrom(const std::vector<ExecutionId>& executions, std::string_view step,
                                               std::string_view note) const {
    return m_database.query("select signalbox.retry_executions($1, $2, $3, p_from => $4)", executions, m_by, note, step)
        .value()
        .integer();
}

std::int64_t QueueActions::moveExecutions(const std::vector<ExecutionId>& executions, std::string_view note) const {
    return m_database.query("select signalbox.move_executions($1, $2, $3)", executions, m_by, note).value().integer();
}

std::int64_t QueueActions::acknowledgeProblems(const std::vector<ProblemId>& problems, std::string_view note) const {
    return m_database.query("select signalbox.acknowledge_problems($1, $2, $3)", problems, m_by, note)
        .value()
        .integer();
}

std::int64_t QueueActions::cancelExecutions(const std::vector<ExecutionId>& executions, std::string_view note) const {
    return m_database.query("select signalbox.cancel_executions($1, $2, $3)", executions, m_by, note).value().integer();
}

void QueueActions::resumeWait(const ExecutionId& execution, std::string_view step, const EventId& event,
                              std::string_view note) const {
    m_database.query("select signalbox.resume_wait($1, $2, $3, $4, $5)", execution, step, event, m_by, note);
}

std::int64_t QueueActions::timeOutWaits(const std::vector<std::int64_t>& waits, std::string_view note) const {
    return m_database.query("select signalbox.time_out_waits($1, $2, $3)", waits, m_by, note).value().integer();
}

std::int64_t QueueActions::retryDispatch(const std::vector<EventId>& events, std::string_view note) const {
    return m_database.query("select signalbox.retry_dispatch($1, $2, $3)", events, m_by, note).value().integer();
}

std::int64_t QueueActions::discardDispatch(const std::vector<EventId>& events, std::string_view note) const {
    return m_database.query("select signalbox.discard_dispatch($1, $2, $3)", events, m_by, note).value().integer();
}

} // namespace signalbox
