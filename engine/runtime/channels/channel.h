#pragma once

#include "signalbox/channels/call_reply.h"
#include "signalbox/channels/channel_kind.h"
#include "signalbox/channels/setting_templates.h"
#include "signalbox/core/secrets.h"

namespace signalbox {

/// Gives the reply to a channel's next request in a rehearsal.
using StandInReceiver = std::function<Reply()>;

/// A channel that this process can send on: its kind, and its settings with the secrets filled in.
class Channel {
public:
    /// Takes what `compileChannel` returned. Throws InvalidInput if a secret or a file is missing or unusable.
    /// With `standIn` it needs neither, and that answers in place of the receiver.
    Channel(std::string_view kind, const Json& settings, StandInReceiver standIn = {});

    Channel withSettings(const Json& settings) const { return {m_kind->describe().name, settings, m_standIn}; }

    Transport transport() const { return m_kind->transport(); }
    Duration lease() const { return m_lease; }

    void fit(Message& message) const { message.fitTo(m_settings); }
    /// These throw InvalidInput if the message cannot be written.
    std::string body(const Message& message) const { return m_kind->body(m_settings, message); }
    Request request(const Message& message) const;
    /// Of a digest whose text is cut: for how many of its events there is room.
    std::optional<std::size_t> eventsShown(const Message& message) const;

    bool canProbe() const { return m_kind->probe(m_settings).has_value(); }
    /// A request that changes nothing, with the channel's credentials and nothing of any event.
    std::optional<Request> probe() const;
    /// None if the receiver answered the probe, with whatever status.
    std::optional<std::string> whyUnanswered(const Reply& reply) const;

    /// What the reply means on this channel. The result holds no secret, and only text that can be stored.
    Attempt judge(const Reply& reply) const;
    CallReply callReply(const Reply& reply) const { return readCallReply(reply, m_redactor.redact(reply.body)); }

private:
    /// With what all kinds take from the settings.
    Request completed(Request request, const Json& settings) const;
    bool isSilence(const Reply& reply) const;
    bool isAboutTheMessage(const Reply& reply) const;

    const ChannelKind* m_kind;
    StandInReceiver m_standIn;
    Redactor m_redactor;
    Json m_settings;
    SettingTemplates m_templates;
    Duration m_lease;
    Duration m_timeout;
    bool m_urlIsSecret;
    bool m_isOnLoopback = false;
};

} // namespace signalbox
