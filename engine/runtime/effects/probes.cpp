#include "signalbox/effects/probes.h"

namespace signalbox {

bool Probes::run() {
    // All are taken out first: if one cannot be recorded, each comes due again.
    std::map<int, std::optional<std::string>> errors;
    for (const FinishedTransfer& ended : m_lanes.takeFinished()) {
        const Probe probe = m_underWay.extract(ended.number).mapped();
        errors[probe.channelId] = probe.channel->whyUnanswered(ended.reply);
    }
    for (const auto& [channelId, error] : errors)
        m_database.query("select signalbox.record_probe($1, $2)", channelId, error);
    if (!errors.empty() || SendClock::now() >= m_nextClaim)
        claim();
    return !errors.empty();
}

void Probes::claim() {
    m_nextClaim = SendClock::now() + std::chrono::milliseconds(900);
    std::vector<int> channelIds;
    for (const auto& [id, channel] : m_roster.channels()) {
        if (channel->transport() != Transport::Database)
            channelIds.push_back(id);
    }
    if (channelIds.empty())
        return;
    const std::int64_t room = std::max<std::int64_t>(mostSendsAtOnce() / 4 - std::ssize(m_underWay), 0);
    for (const Row row : m_database.query("select signalbox.claim_probes($1, $2)", channelIds, room)) {
        const auto channelId = static_cast<int>(row[0].integer());
        const std::shared_ptr<const Channel>& channel = m_roster.channels().at(channelId);
        if (std::optional<Request> request = channel->probe()) {
            m_underWay[++m_lastNumber] = {channelId, channel};
            m_lanes.start(channelId, {m_lastNumber, std::move(*request),
                                      std::make_shared<LeaseEnd>(SendClock::time_point::max())});
        } else {
            // Its kind has changed since the probe was asked for.
            m_database.query("select signalbox.record_probe($1, null)", channelId);
        }
    }
}

} // namespace signalbox
