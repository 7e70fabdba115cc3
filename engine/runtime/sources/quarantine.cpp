#include "signalbox/sources/quarantine.h"

#include "signalbox/core/hashes.h"
#include "signalbox/core/text.h"

namespace signalbox {

std::optional<std::int64_t> putInQuarantine(const Database& database, std::string_view source,
                                            const http::Request& request, std::string_view identity,
                                            std::string_view reason) {
    Json headers = Json::object();
    for (const auto& [name, value] : request.headers)
        headers.append(name, value);
    const Result result = database.query("select signalbox.quarantine_delivery($1, $2, $3, $4, decode($5, 'base64'))",
                                         source, identity, storableText(reason, 1000), headers, toBase64(request.body));
    return result.value().isNull() ? std::nullopt : std::optional(result.value().integer());
}

http::Request Quarantine::delivery(std::int64_t id) const {
    const Result result = m_client.database().query(
        "select headers, replace(encode(body, 'base64'), E'\\n', '') from signalbox.quarantine where id = $1", id);
    if (result.empty())
        throw NotFound("there is no delivery " + std::to_string(id) + " in quarantine");
    http::Request request;
    const Json headers = result[0][0].json();
    for (const auto& [name, value] : headers.members())
        request.headers.emplace(name, value.text());
    request.body = fromBase64(result[0][1].view()).value_or("");
    return request;
}

Intake Quarantine::intakeOf(std::int64_t id) const {
    const http::Request request = delivery(id);
    const Result source = m_client.database().query("select s.name, s.settings from signalbox.quarantine q join "
                                                    "signalbox.sources s on s.name = q.source where q.id = $1",
                                                    id);
    if (source.empty())
        throw InvalidInput("its source is no longer defined");
    Intake intake = Source(source[0]["name"].text(), source[0]["settings"].json()).read(request);
    intake.check(m_client);
    for (const SourceEvent& event : intake.events)
        m_client.database().query("select signalbox.check_emit($1, $2, $3, null)", event.type, event.payload,
                                  event.deliveryId);
    return intake;
}

std::vector<EventId> Quarantine::admit(std::int64_t id, const Intake& intake, std::string_view note) const {
    Json events = Json::array();
    for (const SourceEvent& event : intake.events)
        events.push({{"name", event.type},
                     {"payload", event.payload},
                     {"dedupe_key", event.deliveryId ? Json(*event.deliveryId) : Json()},
                     {"metadata", intake.metadata}});
    std::vector<EventId> ids;
    for (const Row row :
         m_client.database().query("select signalbox.admit_quarantined($1, $2, $3, $4)", id, events, note, m_by))
        ids.push_back(row[0].id<EventId>());
    return ids;
}

std::int64_t Quarantine::discard(const std::vector<std::int64_t>& ids, std::string_view note) const {
    return m_client.database()
        .query("select signalbox.discard_quarantined($1, $2, $3)", ids, note, m_by)
        .value()
        .integer();
}

} // namespace signalbox
