#include "signalbox/worker/heartbeat_service.h"

#include "signalbox/core/log.h"
#include "signalbox/core/process_identity.h"
#include "signalbox/database/migrations.h"

namespace signalbox {

HeartbeatService::HeartbeatService(WorkerContext context, std::vector<std::string> tasks, const WorkerOptions& options)
    : m_context(std::move(context)), m_lease(options.lease), m_threads(options.concurrency), m_tasks(std::move(tasks)),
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

    requireOwnSchema();
    testify();
    report(problems, troubles);
    m_nextBeat = now + std::chrono::seconds(5);
    m_reportedTroubles = troubles;
    lock.lock();
    m_reportedProblems = problems;
    lock.unlock();
    probeDisk();
    keepRecords();
    return Round::Idle;
}

void HeartbeatService::requireOwnSchema() const {
    requireCurrentSchema(m_context.database);
    if (m_context.database.query("select signalbox.is_being_upgraded()").value().boolean())
        throw SchemaMismatch("the database is being migrated, so this worker takes nothing new");
}

void HeartbeatService::report(const Json& problems, const std::vector<std::string>& troubles) {
    m_context.database.query("select signalbox.report_worker($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
                             m_context.workerId, m_tasks, m_queues, problems, troubles, m_lease, std::string(version()),
                             hostName(), m_threads, cpuPercent());
}

void HeartbeatService::announce() try {
    requireOwnSchema();
    report(Json::object(), {});
} catch (const DatabaseError& error) {
    log::debug("the first heartbeat is put off: {}", error.what());
}

void HeartbeatService::keepRecords() {
    m_context.database.query("select signalbox.fold_counters()");
    m_context.database.query("select signalbox.record_findings()");
}

void HeartbeatService::probeDisk() {
    const auto now = std::chrono::steady_clock::now();
    if (now < m_nextDiskProbe)
        return;
    if (!m_context.database.query("select signalbox.probe_disk()").value().boolean())
        return m_context.troubles->standStill("disk", "the database's disk is full");
    m_context.troubles->clear("disk");
    // Seldom, as a server may log every temporary file.
    m_nextDiskProbe = now + std::chrono::seconds(14);
}

std::optional<int> HeartbeatService::cpuPercent() {
    const auto now = std::chrono::steady_clock::now();
    if (const std::chrono::duration<double> span = now - m_cpuReadAt; span > std::chrono::seconds(1)) {
        const std::clock_t before = std::exchange(m_cpuTime, std::clock());
        m_cpuReadAt = now;
        m_cpuPercent =
            static_cast<int>(100.0 * static_cast<double>(m_cpuTime - before) / CLOCKS_PER_SEC / span.count());
    }
    return m_cpuPercent;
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
    m_context.database.query("select signalbox.retire_worker($1)", m_context.workerId);
    return Round::Idle;
}

} // namespace signalbox
