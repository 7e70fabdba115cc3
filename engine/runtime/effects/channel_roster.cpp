#include "signalbox/effects/channel_roster.h"

#include "signalbox/channels/stand_ins.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"
#include "signalbox/database/sql_files.h"

#include <algorithm>

namespace signalbox {

void ChannelRoster::refresh() {
    constexpr std::chrono::seconds secretsInterval{2};
    if (!m_generation)
        readDefinitions();
    else if (std::chrono::steady_clock::now() - m_secretsReadAt < secretsInterval)
        return;
    readSecrets();
}

std::string ChannelRoster::nameOf(int channelId) const {
    const auto found = std::ranges::find(m_definitions, channelId, &Definition::id);
    return found == m_definitions.end() ? std::to_string(channelId) : found->name;
}

void ChannelRoster::readDefinitions() {
    const Result result = m_context.database.query(sqlFile("queries/channel_roster.sql"));
    m_definitions.clear();
    for (const Row row : result) {
        if (!row["id"].isNull())
            m_definitions.push_back({static_cast<int>(row["id"].integer()), row["name"].text(), row["kind"].text(),
                                     row["settings"].json()});
    }
    m_generation = result.value().integer();
}

void ChannelRoster::readSecrets() {
    m_secretsReadAt = std::chrono::steady_clock::now();
    m_channels.clear();
    Json problems = Json::object();
    for (const Definition& definition : m_definitions) {
        try {
            StandInReceiver standIn;
            if (m_context.standIns)
                standIn = [all = m_context.standIns, name = definition.name] { return all->replyOf(name); };
            m_channels.emplace(definition.id,
                               std::make_shared<const Channel>(definition.kind, definition.settings, standIn));
        } catch (const InvalidInput& error) {
            if (problems.set(definition.name, error.what()) != m_problems[definition.name])
                log::warn("this worker leaves the effects of channel {} pending: {}", definition.name, error.what());
        }
    }
    if (problems != m_problems) {
        m_context.reportProblems(problems);
        m_problems = std::move(problems);
    }
}

} // namespace signalbox
