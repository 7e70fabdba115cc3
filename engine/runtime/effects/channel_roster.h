#pragma once

#include "signalbox/channels/channel.h"
#include "signalbox/worker/services/service.h"

namespace signalbox {

/// The channels that this worker can send on. One whose secret is missing is left out, and reported.
class ChannelRoster {
public:
    explicit ChannelRoster(WorkerContext context) : m_context(std::move(context)) {}

    /// Reads the definitions after `invalidate`, and the secrets every few seconds, as a file may have changed.
    void refresh();
    void invalidate() { m_generation.reset(); }

    std::int64_t generation() const { return m_generation.value_or(0); }
    std::string nameOf(int channelId) const;
    /// By id. A send keeps the channel that it began with.
    const std::map<int, std::shared_ptr<const Channel>>& channels() const { return m_channels; }

private:
    struct Definition {
        int id;
        std::string name;
        std::string kind;
        Json settings;
    };
    void readDefinitions();
    void readSecrets();

    WorkerContext m_context;
    std::optional<std::int64_t> m_generation;
    std::vector<Definition> m_definitions;
    std::map<int, std::shared_ptr<const Channel>> m_channels;
    Json m_problems = Json::object();
    std::chrono::steady_clock::time_point m_secretsReadAt;
};

} // namespace signalbox
