#include "signalbox/worker/heartbeat_service.h"

#include "signalbox/core/log.h"
#include "signalbox/database/migrations.h"

namespace signalbox {

HeartbeatService::HeartbeatService(WorkerContext context, std::vector<std::string> tasks, const WorkerOptions& options)
    : m_context(std::move(context)), m_lease(options.lease), m_tasks(std::move(tasks)),
      m_queues(options.queues.empty() ? std::nullopt : std::optional(options.queues)) {}

void HeartbeatService::setProblems(Json problems) {
    const std::lock_guard lock(m_problemsMutex);
    m_problems = problems.isObject() ? std::move(problems) : Json::object();
    if (m_problems != m_reportedProblems)
        wake();
}

Service::Round HeartbeatService::work() {
    const auto now = std::chrono::steady_clock::now();
    const std::vector<std::string> troubles = m_context.troubles->review();
    std::unique_lock lock(m_problemsMutex);
    if (now < m_nextBeat && m_problems == m_reportedProblems && troubles == m_reportedTroubles &&
        !m_context.witness->isWanted())
        return Round::Idle;
    const Json problems = m_problems;
    lock.unlock();

    requireCurrentSchema(m_context.database);
    testify();
    m_context.database.query("select signalbox.report_worker($1, $2, $3, $4, $5, $6)", m_context.workerId, m_tasks,
                             m_queues, problems, troubles, m_lease);
    m_nextBeat = now + std::chrono::seconds(5);
    m_reportedTroubles = troubles;
    lock.lock();
    m_reportedProblems = problems;
    lock.unlock();
    m_context.database.query("select signalbox.fold_counters()");
    return Round::Idle;
}

void HeartbeatService::testify() try {
    const bool wasWanted = m_context.witness->isWanted();
    const std::string hold = m_context.witness->testify(m_context.database, m_context.workerId);
    if (!hold.empty() && hold != m_hold)
        log::warn("nothing is sent until `signalboxctl adopt`, as {}", hold);
    else if (hold.empty() && !m_hold.empty())
        log::info("sending goes on");
    if (hold.empty() && (wasWanted || !m_hold.empty()))
        m_context.wakeAll();
    m_hold = hold;
} catch (const DatabaseError& error) {
    // An operator is adopting the database.
    if (!isLockConflict(error))
        throw;
}

Service::Round HeartbeatService::finish() {
    m_context.database.query("delete from signalbox.workers where id = $1", m_context.workerId);
    return Round::Idle;
}

} // namespace signalbox
