#include "signalbox/effects/channel_poll.h"

namespace signalbox {

ChannelPoll::Question ChannelPoll::ask(bool isUrgent) {
    using namespace std::chrono_literals;
    const auto now = SendClock::now();
    const bool isQuiet = m_sends.finished().isNull();
    const bool all = isQuiet || isUrgent || now >= m_dueAt || now - m_askedAllAt > 20ms;
    if (all) {
        m_askedAllAt = now;
        forgetDueTime();
    }

    Question question;
    m_scanStartedAt.reset();
    // Finding the channels that have work is a scan from the start too.
    if (all && m_scans.isDue(now)) {
        m_scanStartedAt = now;
        question.others.emplace();
        if (m_scans.startsOver(!isQuiet, now))
            m_scanFrom.clear();
    }

    m_askedWithRoom.clear();
    for (const auto& [id, channel] : m_roster.channels()) {
        const bool hasFinished = m_sends.hasFinished(id);
        if (!all && !hasFinished)
            continue;
        const auto inFlight = m_sends.inFlight(id);
        if (hasFinished || inFlight == 0)
            m_askedWithRoom.push_back(id);
        if (question.others && !hasFinished && inFlight == 0) {
            question.others->push_back(id);
            continue;
        }
        Json entry{{"id", id}, {"in_flight", inFlight}};
        if (m_scanFrom.contains(id))
            entry.set("from", m_scanFrom.at(id));
        question.listed.push(std::move(entry));
    }
    return question;
}

void ChannelPoll::hear(const Result& rows, std::optional<Timestamp> databaseTime) {
    if (m_scanStartedAt)
        m_scans.scanned(*m_scanStartedAt, rows.size() + static_cast<int>(m_sends.finished().items().size()));
    for (const Row row : rows) {
        if (row["channel_id"].isNull())
            break;
        m_scanFrom[static_cast<int>(row["channel_id"].integer())] = row["search_from"].view();
        if (!row["wait_ms"].isNull())
            m_dueAt = std::min(m_dueAt, SendClock::now() + Duration(row["wait_ms"].integer()));
    }
    if (!databaseTime || m_scans.isDue())
        return;
    const std::string emptyAt = formatTimestamp(*databaseTime);
    for (const int id : m_askedWithRoom)
        m_scanFrom.try_emplace(id, emptyAt);
}

} // namespace signalbox
