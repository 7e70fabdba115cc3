#include "signalbox/sources/source.h"

#include "signalbox/core/hashes.h"
#include "signalbox/core/log.h"
#include "signalbox/core/path.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/text.h"
#include "signalbox/http/trace_context.h"
#include "signalbox/sources/storable_json.h"

#include <algorithm>
#include <charconv>
#include <span>

namespace signalbox {
namespace {

using http::Refusal;

constexpr std::chrono::seconds timestampTolerance{300};

void checkSignature(const SignedRequest& request, const std::string& source, const Json& secrets) {
    bool everySecretRead = true;
    for (const Json& reference : secrets.items()) {
        try {
            const std::string expected = request.expected(expandSecrets(reference.text()));
            for (const std::string& signature : request.signatures) {
                if (equalSecrets(signature, expected))
                    return;
            }
        } catch (const InvalidInput& error) {
            log::error("source {}: {}", source, error.what());
            everySecretRead = false;
        }
    }
    if (!everySecretRead)
        throw Refusal(503, "this worker cannot read the source's secret: see its log");
    throw Refusal(401, "the signature or token does not match the source's secret");
}

void checkTimestamp(const std::string& text, Timestamp now) {
    std::int64_t seconds = 0;
    const auto nowSeconds = std::chrono::floor<std::chrono::seconds>(now).time_since_epoch();
    if (std::from_chars(text.data(), text.data() + text.size(), seconds).ptr != text.data() + text.size() ||
        seconds < (nowSeconds - timestampTolerance).count() || seconds > (nowSeconds + timestampTolerance).count())
        throw Refusal(401, fmt::format("the signed timestamp is more than {} s from the database's clock",
                                       timestampTolerance.count()));
}

/// `value` without what is at `path`. A list on the way stands for each of its elements.
Json without(const Json& value, std::span<const std::string> path) {
    if (value.isArray()) {
        Json rest = Json::array();
        for (const Json& item : value.items())
            rest.push(without(item, path));
        return rest;
    }
    Json rest = value.isObject() ? Json::object() : value;
    for (const auto& [key, member] : value.members()) {
        if (key != path.front() || path.size() > 1)
            rest.append(key, key == path.front() ? without(member, path.subspan(1)) : member);
    }
    return rest;
}

/// Ids that are made in one millisecond count up, so those of a delivery's items differ from them in another place.
EventId idOfItem(const EventId& first, std::size_t index) {
    constexpr std::size_t place = 24;
    std::string id = first.text();
    return EventId(id.replace(place, 4, fmt::format("{:04x}", std::stoul(id.substr(place, 4), nullptr, 16) ^ index)));
}

} // namespace

void Intake::check(const Client& client) const {
    for (const SourceEvent& event : events) {
        const std::string place = events.size() > 1 ? fmt::format("at item {}: ", &event - events.data()) : "";
        try {
            client.checkPayload(event.type, event.payload);
        } catch (const SchemaViolation& error) {
            throw SchemaViolation(place + error.what(), error.field());
        }
    }
}

std::optional<AskedEvent> Intake::onlyEvent(const EventId& id) const {
    if (events.size() != 1)
        return std::nullopt;
    return AskedEvent{events[0].type, events[0].payload, events[0].deliveryId, metadata, id};
}

std::vector<Emitted> Intake::emitWith(const Client& client, const EventId& firstId) const {
    if (const std::optional<AskedEvent> event = onlyEvent(firstId))
        return {event->emitAlone(client)};
    check(client);
    const auto connection = client.database().connection();
    Transaction transaction(*connection);
    std::vector<Emitted> emitted;
    emitted.reserve(events.size());
    for (const SourceEvent& event : events)
        emitted.push_back(client.emitEvent(*connection, event.type, event.payload,
                                           {event.deliveryId, metadata, idOfItem(firstId, emitted.size())}));
    transaction.commit();
    return emitted;
}

void Source::admit(http::Request& request, Timestamp now) const {
    const SignedRequest signing = m_kind.signing(request, m_settings);
    checkSignature(signing, m_name, m_settings["secrets"]);
    if (signing.timestamp)
        checkTimestamp(*signing.timestamp, now);

    const std::string own = lowerCase(m_settings["auth"]["header"].text());
    std::erase_if(request.headers, [&](const auto& header) {
        const std::string& name = header.first;
        return name == own || name == "cookie" || name.ends_with("authorization") ||
               name.find("signature") != name.npos;
    });
    for (auto& [name, value] : request.headers)
        value = storableText(value, std::string::npos);
}

Intake Source::read(const http::Request& request) const {
    const std::string converted = m_kind.jsonText ? m_kind.jsonText(request) : "";
    const std::string& text = m_kind.jsonText ? converted : request.body;
    // Spaces and escapes may make up much of a body, but hardly this much.
    if (text.size() > 4 * maxPayloadBytes && !m_settings.find("omit") && !m_settings.find("split"))
        throw TooLarge(fmt::format("the payload is too large: {} bytes, and the limit is 1 MiB", text.size()));
    StorableJson body = parseStorable(text);

    Intake intake;
    intake.metadata = http::withTraceContext({}, request);
    if (body.wasMended)
        intake.metadata.set("replaced_characters", true);
    intake.events = m_kind.events({request, std::move(body.value), m_settings});
    for (SourceEvent& event : intake.events) {
        if (event.handshake)
            return {{}, {}, event.handshake};
        event.type = m_name + '.' + event.type;
        for (const Json& path : m_settings["omit"].items())
            event.payload = without(event.payload, splitPath(path.text()));
    }
    return intake;
}

std::string Source::identityOf(const http::Request& request, const Intake& intake) const {
    Json parts = Json::array();
    const auto hasId = [](const SourceEvent& event) { return event.deliveryId.has_value(); };
    if (!intake.events.empty() && std::ranges::all_of(intake.events, hasId)) {
        for (const SourceEvent& event : intake.events)
            parts.push(Json::array({Json(event.type), Json(event.deliveryId.value_or(""))}));
    } else {
        for (const std::string& name :
             m_kind.tellingHeaders ? m_kind.tellingHeaders(m_settings) : std::vector<std::string>())
            parts.push(request.header(name).value_or(""));
        parts.push(toHex(sha256(request.body)));
    }
    return toHex(sha256(parts.dump()));
}

} // namespace signalbox
