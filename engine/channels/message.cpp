#include "signalbox/channels/message.h"

#include "signalbox/core/digests.h"
#include "signalbox/core/template.h"

namespace signalbox {

Message::Message(const Row& row)
    : m_effectKey(row["effect_key"].view()), m_eventId(row["event_id"].view()), m_type(row["type"].view()),
      m_time(row["happened_at"].timestamp()), m_payload(row["payload"].view()),
      m_metadata(row["metadata"].optionalText()), m_data(row["data"].optionalText()),
      m_template(row["template"].optionalText()), m_text(row["message"].optionalText()) {}

std::string Message::id() const {
    return "msg_" + m_effectKey.substr(0, m_effectKey.find(':')) + '_' + toHex(sha256(m_effectKey).substr(0, 8));
}

std::string Message::render(std::string_view source) const {
    Json scope;
    Json& event = scope.set("event", Json::object());
    event.set("id", m_eventId.empty() ? Json() : Json(m_eventId));
    event.set("name", m_type);
    event.set("payload", Json::parse(m_payload));
    event.set("metadata", m_metadata ? Json::parse(*m_metadata) : Json());
    event.set("emitted_at", formatTimestamp(m_time));
    return renderText(source, scope);
}

std::optional<std::string> Message::ownText() const {
    return m_text || !m_template ? m_text : render(*m_template);
}

std::string Message::text() const {
    const auto own = ownText();
    // The chat services refuse a blank message.
    return own && own->find_first_not_of(" \t\r\n") != std::string::npos ? *own : m_type + ' ' + data();
}

std::string Message::json() const {
    std::string json = "{\"type\":" + Json(m_type).dump();
    json.append(",\"timestamp\":\"").append(formatTimestamp(m_time)).append("\",\"data\":").append(data());
    if (const auto own = ownText())
        json.append(",\"message\":").append(Json(*own).dump());
    return json += '}';
}

} // namespace signalbox
