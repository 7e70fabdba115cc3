#pragma once

#include "signalbox/core/json.h"
#include "signalbox/core/time.h"
#include "signalbox/database/result.h"

#include <optional>

namespace signalbox {

/// What one effect has to say, whatever the kind of its channel.
class Message {
public:
    /// From a row with the columns of `signalbox.effect_contents`.
    explicit Message(const Row& row);

    /// As a route with this message would send it.
    void setTemplate(std::optional<std::string> source) { m_template = std::move(source); }

    /// From now on its text is cut to the `max_message` of these settings, if they have one.
    void fitTo(const Json& settings);
    bool isCut() const;

    /// How many events a digest has. 0 for any other message.
    std::size_t digestSize() const { return m_members.items().size(); }
    /// A digest as it would be with only its first events.
    Message withFirstEvents(std::size_t count) const;

    /// The same on every attempt, and without a dot: "msg_<event id>_<hash of the effect key>".
    std::string id() const;
    /// The event's name, or the task's for an invoked execution.
    const std::string& type() const { return m_type; }
    Timestamp time() const { return m_time; }

    /// What a channel's templates see. This and the next two throw InvalidInput if the route's message has a
    /// placeholder without a value.
    Json scope() const;
    /// The route's or the task's message, or else the type and the data.
    std::string text() const;
    /// `type`, `timestamp`, `data`, and `message` if there is one. The data keeps every digit.
    std::string json() const;

private:
    /// `event`, and `count` and `events` if they are asked for.
    Json eventsScope(bool withList) const;
    std::string wholeText() const;
    std::string fitted(const std::string& text) const;
    std::optional<std::string> ownText() const;
    std::string plainText() const;
    const std::string& data() const { return m_data ? *m_data : m_payload; }

    std::string m_effectKey;
    std::string m_eventId;
    std::string m_type;
    Timestamp m_time;
    std::string m_payload;
    std::optional<std::string> m_metadata;
    std::optional<std::string> m_data;
    std::optional<std::string> m_template;
    std::optional<std::string> m_text;
    /// The events of a digest. Null for any other message.
    Json m_members;
    /// Empty unless it is an alert that can be resolved, or the resolution of one.
    std::string m_alertKey;
    bool m_isResolution;
    std::optional<std::size_t> m_mostCharacters;
};

} // namespace signalbox
