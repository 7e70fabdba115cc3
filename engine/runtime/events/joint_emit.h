#pragma once

#include "signalbox/events/client.h"

namespace signalbox {

/// An event that a sender has asked for. Its id makes it harmless to try again.
struct AskedEvent {
    std::string name;
    Json payload;
    std::optional<std::string> dedupeKey = {};
    Json metadata = {};
    EventId id = EventId::generate();

    Emitted emitAlone(const Client& client) const { return client.emitEvent(name, payload, {dedupeKey, metadata, id}); }
};

/// Emits the events of many senders in one commit.
class JointEmit {
public:
    explicit JointEmit(const Client& client) : m_client(client) {}

    /// Throws as `Client::checkPayload` does.
    void add(const AskedEvent& event, std::function<void(const Emitted&)> onStored);
    /// Calls back those that are stored. Each of the others is to be emitted alone, and then meets its own error or
    /// wait.
    void commit();

private:
    const Client& m_client;
    std::vector<std::string> m_names;
    std::vector<std::string> m_payloads;
    std::vector<Parameter> m_dedupeKeys;
    std::vector<EventId> m_ids;
    std::vector<Parameter> m_metadata;
    std::vector<std::function<void(const Emitted&)>> m_callbacks;
};

} // namespace signalbox
