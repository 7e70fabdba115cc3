#include "signalbox/core/hashes.h"
#include "signalbox/core/text.h"
#include "signalbox/core/text_decoding.h"
#include "signalbox/server/endpoints.h"

#include "signalbox/http/trace_context.h"
#include <fmt/format.h>
#include <iomanip>
#include <sstream>

namespace signalbox::http {
namespace {

constexpr std::size_t maxBatchEvents = 1000;
constexpr std::size_t maxAttributes = 100;

struct CloudEvent {
    Json attributes = Json::object();
    Json payload = Json::object();

    /// The event's own trace goes before that of the request which has brought it.
    AskedEvent askedBy(const Request& request) const {
        // As a JSON array, source "a b" with id "c" differs from source "a" with id "b c".
        return {attributes["type"].text(), payload, Json::array({attributes["source"], attributes["id"]}).dump(),
                withTraceContext(withTraceContext({{"cloudevent", attributes}}, request),
                                 attributes["traceparent"].text(), attributes["tracestate"].text())};
    }

    void addAttribute(std::string_view name, Json value) {
        if (attributes.members().size() == maxAttributes)
            throw TooLarge(fmt::format("a CloudEvent has at most {} attributes here", maxAttributes));
        attributes.set(name, std::move(value));
    }

    void check() const {
        for (const char* name : {"specversion", "id", "source", "type"}) {
            if (!attributes[name].isString() || attributes[name].text().empty())
                throw InvalidInput(fmt::format("a CloudEvent needs the attribute \"{}\", as a string", name));
        }
        if (attributes["specversion"].text() != "1.0")
            throw InvalidInput("the CloudEvents version is " + inQuotes(attributes["specversion"].text()) +
                               ", not 1.0");
    }
};

/// JSON is itself, text is a string, and anything else is {"data_base64": …}.
Json payloadOfData(std::string_view bytes, const std::string& contentType) {
    const std::string type = lowerCase(contentType.substr(0, contentType.find_first_of("; ")));
    if (bytes.empty())
        return Json::object();
    if (isJsonMediaType(type))
        return payloadFrom(bytes);
    if ((type.starts_with("text/") || type.ends_with("xml")) && encodingProblem(bytes).empty())
        return bytes;
    return {{"data_base64", toBase64(bytes)}};
}

CloudEvent fromStructured(const Json& envelope) {
    if (!envelope.isObject())
        throw InvalidInput("a CloudEvent is a JSON object, not " + std::string(envelope.typeName()));
    CloudEvent event;
    for (const Json::Member& member : envelope.members()) {
        if (member.key != "data" && member.key != "data_base64" && !member.value.isNull())
            event.addAttribute(member.key, member.value);
    }
    event.check();
    if (const Json& encoded = envelope["data_base64"]; !encoded.isNull()) {
        const auto bytes = fromBase64(encoded.text());
        if (!encoded.isString() || !bytes || !envelope["data"].isNull())
            throw InvalidInput(R"("data_base64" must be base64, and cannot stand beside "data")");
        event.payload = payloadOfData(*bytes, envelope["datacontenttype"].text());
    } else if (!envelope["data"].isNull()) {
        event.payload = envelope["data"];
    }
    return event;
}

/// HTTP's quoted string, in which a backslash takes any character as it is.
std::string unquoted(const std::string& value) {
    std::string text;
    std::istringstream(value) >> std::quoted(text);
    return text;
}

CloudEvent fromBinary(const Request& request) {
    CloudEvent event;
    for (const auto& [name, value] : request.headers) {
        if (!name.starts_with("ce-"))
            continue;
        const bool quoted = value.size() >= 2 && value.starts_with('"') && value.ends_with('"');
        const std::string text = percentDecoded(quoted ? unquoted(value) : value);
        if (!encodingProblem(text).empty())
            throw InvalidInput("the header " + inQuotes(name) + " is not UTF-8 text");
        event.addAttribute(name.substr(3), text);
    }
    event.check();
    const auto contentType = request.header("content-type");
    if (contentType)
        event.addAttribute("datacontenttype", storableText(*contentType));
    event.payload = payloadOfData(request.body, contentType.value_or("application/json"));
    return event;
}

/// All or none.
Response emitBatch(const Client& client, const Request& request, const Json& batch) {
    if (!batch.isArray())
        throw InvalidInput("a batch of CloudEvents is a JSON array, not " + std::string(batch.typeName()));
    if (batch.items().size() > maxBatchEvents)
        throw TooLarge(fmt::format("the batch has {} events: the limit is {}", batch.items().size(), maxBatchEvents));
    const auto connection = client.database().connection();
    Transaction transaction(*connection);
    Json ids = Json::array();
    for (const Json& envelope : batch.items()) {
        const std::size_t index = ids.items().size();
        const auto placed = [&](const Error& error) { return fmt::format("at index {}: {}", index, error.what()); };
        try {
            const AskedEvent event = fromStructured(envelope).askedBy(request);
            ids.push(
                client.emitEvent(*connection, event.name, event.payload, {event.dedupeKey, event.metadata}).id.text());
        } catch (const SchemaViolation& error) {
            throw SchemaViolation(placed(error), fmt::format("/{}/data{}", index, error.field()));
        } catch (const TooLarge& error) {
            throw TooLarge(placed(error));
        } catch (const InvalidInput& error) {
            throw InvalidInput(placed(error));
        }
    }
    transaction.commit();
    return Response::json({{"ids", ids}});
}

} // namespace

// The handshake of CloudEvents' webhook specification. It grants nothing: each delivery still needs the token.
Response allowCloudEvents(const Client& /*client*/, Request& request, const std::string& /*name*/) {
    Response response = Response::json(Json::object());
    response.headers["Allow"] = "OPTIONS, POST";
    if (const auto origin = request.header("webhook-request-origin")) {
        response.headers["WebHook-Allowed-Origin"] = origin->size() <= 253 ? *origin : "*";
        response.headers["WebHook-Allowed-Rate"] = "*";
    }
    return response;
}

std::optional<AskedEvent> readCloudEvent(const Request& request, const std::string& /*name*/) {
    const std::string type = request.mediaType();
    if (type == "application/cloudevents-batch+json")
        return std::nullopt;
    const bool structured = type == "application/cloudevents+json";
    if (!structured && type.starts_with("application/cloudevents"))
        throw Refusal(415, "of the CloudEvents formats only JSON is accepted");
    if (!structured && !request.header("ce-specversion"))
        throw InvalidInput("this is no CloudEvent: send Content-Type: application/cloudevents+json or the ce- headers, "
                           "or post plain JSON to /v1/events/{name}");
    const CloudEvent event =
        structured ? fromStructured(Json::parse(decodeText(request.body), maxPayloadDepth + 1)) : fromBinary(request);
    return event.askedBy(request);
}

Response postCloudEventBatch(const Client& client, Request& request, const std::string& /*name*/) {
    return emitBatch(client, request, Json::parse(decodeText(request.body), maxPayloadDepth + 2));
}

} // namespace signalbox::http
