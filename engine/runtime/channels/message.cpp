#include "signalbox/channels/message.h"

#include "signalbox/channels/chat_text.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/hashes.h"
#include "signalbox/core/template.h"

namespace signalbox {

Message::Message(const Row& row)
    : m_effectKey(row["effect_key"].view()), m_eventId(row["event_id"].view()), m_type(row["type"].view()),
      m_time(row["happened_at"].timestamp()), m_payload(row["payload"].view()),
      m_metadata(row["metadata"].optionalText()), m_data(row["data"].optionalText()),
      m_template(row["template"].optionalText()), m_text(row["message"].optionalText()),
      m_alertKey(row["alert_key"].view()), m_isResolution(row["is_resolution"].view() == "t") {
    if (row["members"].isNull())
        return;
    Json payloads = Json::array();
    const Json members = row["members"].json();
    for (Json event : members.items()) {
        event.set("emitted_at", formatTimestamp(parseTimestamp(event["emitted_at"].text())));
        payloads.push(event["payload"]);
        m_members.push(std::move(event));
    }
    m_data = payloads.dump();
}

void Message::fitTo(const Json& settings) {
    if (const Json* most = settings.find("max_message"))
        m_mostCharacters = most->asInt();
}

bool Message::isCut() const {
    return m_mostCharacters && isTooLong(wholeText(), *m_mostCharacters);
}

std::string Message::fitted(const std::string& text) const {
    return m_mostCharacters ? fitText(text, *m_mostCharacters) : text;
}

Message Message::withFirstEvents(std::size_t count) const {
    Message shorter = *this;
    shorter.m_members = Json::array({m_members.items().begin(), m_members.items().begin() + std::ptrdiff_t(count)});
    Json payloads = Json::array();
    for (const Json& event : shorter.m_members.items())
        payloads.push(event["payload"]);
    shorter.m_data = payloads.dump();
    return shorter;
}

std::string Message::id() const {
    return "msg_" + m_effectKey.substr(0, m_effectKey.find(':')) + '_' + toHex(sha256(m_effectKey).substr(0, 8));
}

Json Message::eventsScope(bool withList) const {
    Json event;
    event.set("id", m_eventId.empty() ? Json() : Json(m_eventId));
    event.set("name", m_type);
    event.set("payload", Json::parse(m_payload));
    event.set("metadata", m_metadata ? Json::parse(*m_metadata) : Json());
    event.set("emitted_at", formatTimestamp(m_time));
    Json scope;
    scope.set("count", m_members.isNull() ? 1 : m_members.items().size());
    if (withList)
        scope.set("events", m_members.isNull() ? Json::array(std::vector<Json>(1, event)) : m_members);
    scope.set("event", std::move(event));
    return scope;
}

Json Message::scope() const {
    Json scope = eventsScope(true);
    scope.set("message", text());
    scope.set("data", Json::parse(data()));
    scope.set("delivery", {{"id", id()}});
    scope.set("alert", {{"id", m_alertKey.empty() ? id() : m_alertKey}, {"resolved", m_isResolution}});
    return scope;
}

std::optional<std::string> Message::ownText() const {
    if (m_text || !m_template)
        return m_text;
    try {
        return renderText(*m_template, eventsScope(m_template->find("events") != std::string::npos));
    } catch (const InvalidInput& error) {
        if (m_members.items().size() < 2)
            throw;
        // One odd event must not keep the rest of its digest from arriving.
        return "(The message cannot be filled in: " + std::string(error.what()) + ") " + plainText();
    }
}

std::string Message::plainText() const {
    return (m_members.isNull() ? "" : std::to_string(m_members.items().size()) + " × ") + m_type + ' ' + data();
}

std::string Message::text() const {
    return fitted(wholeText());
}

std::string Message::wholeText() const {
    const auto own = ownText();
    // The chat services refuse a blank message.
    if (own && own->find_first_not_of(" \t\r\n") != std::string::npos)
        return *own;
    return plainText();
}

std::string Message::json() const {
    std::string json = "{\"type\":" + Json(m_type).dump();
    json.append(",\"timestamp\":\"").append(formatTimestamp(m_time)).append("\",\"data\":").append(data());
    if (const auto own = ownText())
        json.append(",\"message\":").append(Json(fitted(*own)).dump());
    return json += '}';
}

} // namespace signalbox
