#include "signalbox/maintenance/maintenance_service.h"

#include "signalbox/core/log.h"

namespace signalbox {

Service::Round MaintenanceService::work() {
    if (followClock())
        return Round::Progress;
    const auto now = std::chrono::steady_clock::now();
    if (m_openRuns.empty() && now >= m_nextCheck) {
        for (const Row run : m_context.database.query("select signalbox.schedule_maintenance($1)", m_context.workerId))
            m_openRuns.push_back(run[0].integer());
        m_nextCheck = now + std::chrono::seconds(30);
    }
    const bool hasIndexed = indexStoredSubjects();
    if (m_openRuns.empty())
        return hasIndexed ? Round::Progress : Round::Idle;
    continueRun();
    return Round::Progress;
}

/// Returns whether there were any.
bool MaintenanceService::indexStoredSubjects() {
    const auto now = std::chrono::steady_clock::now();
    if (now < m_nextSubjectCheck)
        return false;
    m_nextSubjectCheck = now + std::chrono::seconds(5);
    if (m_context.database.query("select signalbox.index_stored_subjects(2000)").value().boolean())
        m_nextSubjectCheck = now;
    return m_nextSubjectCheck == now;
}

/// Returns whether timers may have become due.
bool MaintenanceService::followClock() {
    const auto now = std::chrono::steady_clock::now();
    if (now < m_nextClockReading)
        return false;
    m_nextClockReading = now + std::chrono::milliseconds(400);
    const bool thorough = now >= m_nextTimerCheck;
    // In case it fails.
    if (thorough)
        m_nextTimerCheck = now + std::chrono::minutes(1);
    const Result step = m_context.database.query("select signalbox.milliseconds(signalbox.follow_clock($1, $2))",
                                                 thorough, now < m_afterStepUntil);
    const bool stepped = !step.value().isNull();
    if (stepped)
        m_afterStepUntil = now + std::chrono::seconds(6);
    if (stepped || thorough)
        m_nextTimerCheck = now + std::chrono::seconds(now < m_afterStepUntil ? 1 : 600);
    if (stepped)
        m_context.troubles->warn(
            "clock", "the database's clock went back by " +
                         formatDuration(std::chrono::ceil<std::chrono::seconds>(Duration(step.value().integer()))) +
                         ": what was scheduled meanwhile is scheduled again");
    if (stepped || thorough)
        m_context.wakeAll();
    return stepped || thorough;
}

void MaintenanceService::continueRun() {
    // The runs take turns, so that one that fails holds up no other.
    const std::int64_t run = m_openRuns.front();
    m_openRuns.pop_front();
    m_openRuns.push_back(run);
    const Result batch = m_batch.run([&](int limit) {
        return m_context.database.query("select queue, c.* from (select id, queue from signalbox.maintenance_runs "
                                        "where id = $1 for update skip locked) r,"
                                        " signalbox.continue_maintenance(r.id, false, $2) c",
                                        run, limit);
    });
    if (!batch.empty() && !batch[0]["finished"].boolean())
        return;
    // A run in someone else's hands is looked at again with the next check.
    m_openRuns.pop_back();
    if (batch.empty())
        return;
    log::info("maintenance run {} removed {}", run, batch[0]["removed"].view());
    if (batch[0]["queue"].view() == "internal")
        m_context.database.query("select signalbox.rest_unused_shapes()");
}

} // namespace signalbox
