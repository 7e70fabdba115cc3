#include "signalbox/effects/ledger_upkeep.h"

#include "signalbox/core/log.h"

namespace signalbox {

LedgerUpkeep::Found LedgerUpkeep::run() {
    if (Clock::now() - m_ranAt < std::chrono::milliseconds(900))
        return Found::Nothing;
    logPauses();
    if (clockHasJumped()) {
        spareOthers();
        return Found::ClockJump;
    }
    if (isSparingOthers() || !m_scans.isDue())
        return Found::Nothing;

    const auto startedAt = Clock::now();
    const Result result = m_context.database.query(
        "select count(*), count(*) filter (where action = 'ambiguous'),"
        " (select signalbox.doubt_forgotten_effects()), (select signalbox.settle_by_receipts()),"
        " (select signalbox.expire_effects())"
        " from signalbox.reclaim_expired_leases(null)");
    const std::int64_t lost = result[0][1].integer();
    const std::int64_t forgotten = result[0][2].integer();
    if (lost > 0)
        log::warn("{} effects are ambiguous: their worker began to send them and did not report back", lost);
    if (forgotten > 0)
        log::warn("{} effects are ambiguous: they may have arrived, longer ago than idempotent_for", forgotten);
    const std::int64_t expired = result[0][4].integer();
    if (expired > 0)
        m_context.troubles->warn("expired", std::to_string(expired) + " effects were still unsent when they expired");
    if (lost + forgotten + expired > 0)
        m_context.wakeAll();
    const std::int64_t handled = result.value().integer() + forgotten + expired;
    m_scans.scanned(startedAt, static_cast<int>(handled));
    return handled > 0 ? Found::Work : Found::Nothing;
}

bool LedgerUpkeep::clockHasJumped() {
    const auto askedAt = Clock::now();
    const Result reading = m_context.database.query("select signalbox.now(), signalbox.may_send()");
    if (!reading[0][1].boolean())
        m_context.witness->hurry();
    const Timestamp now = reading.value().timestamp();
    const auto gained = now - m_databaseTime.value_or(now) - (Clock::now() - m_ranAt);
    m_databaseTime = now;
    m_ranAt = askedAt;
    if (gained < std::chrono::milliseconds(500))
        return false;
    m_context.troubles->warn("clock ahead", "the database's clock went forward by " +
                                                formatDuration(std::chrono::round<std::chrono::seconds>(gained)));
    return true;
}

void LedgerUpkeep::logPauses() {
    if (!m_expectsPauses)
        return;
    std::set<std::string> pauses;
    for (const Row row : m_context.database.query(
             "select name, pause_reason, name || paused_at as pause from signalbox.channels"
             " join signalbox.channel_states on channel_id = id where paused_at is not null and paused_by is null")) {
        if (!m_pausesLogged.contains(*pauses.insert(row["pause"].text()).first))
            m_context.troubles->warn("pause of " + row["name"].text(),
                                     "the channel " + row["name"].text() +
                                         " has paused itself: " + row["pause_reason"].text());
    }
    m_pausesLogged = std::move(pauses);
    m_expectsPauses = false;
}

} // namespace signalbox
