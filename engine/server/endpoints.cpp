#include "signalbox/server/endpoints.h"

#include "signalbox/core/text.h"
#include "signalbox/database/migrations.h"
#include "signalbox/http/trace_context.h"
#include "signalbox/server/access.h"
#include "signalbox/server/responses.h"
#include "signalbox/sources/source.h"

#include <array>

namespace signalbox::http {
namespace {

// A batch holds many payloads, and a form takes three bytes for most of JSON's punctuation.
constexpr std::size_t envelopeBytes = 4 * maxPayloadBytes;

constexpr std::array<Endpoint, 7> allEndpoints{
    {{"POST", "/v1/events/", nullptr, true, maxPayloadBytes, readEvent},
     {"OPTIONS", "/v1/events", allowCloudEvents, false, 0},
     {"POST", "/v1/events", postCloudEventBatch, true, envelopeBytes, readCloudEvent},
     {"POST", sourcesPath, nullptr, false, maxDeliveryBytes},
     {"GET", feedsPath, nullptr, true, 0},
     {"GET", "/metrics", getMetrics, true, 0},
     {"GET", "/healthz", getHealth, false, 0}}};

} // namespace

AdmittedRequest admit(const Request& request, const ServerOptions& options) {
    refuseDotSegments(request.path);
    if (options.token.empty() && !options.open && !request.path.starts_with(sourcesPath) && request.path != "/healthz")
        authorize(request, options);
    for (const Endpoint& endpoint : allEndpoints) {
        if (endpoint.path.ends_with('/') ? !request.path.starts_with(endpoint.path) : request.path != endpoint.path)
            continue;
        if (endpoint.method == "OPTIONS" && request.method != endpoint.method)
            continue;
        if (endpoint.needsToken)
            authorize(request, options);
        const std::string method(endpoint.method);
        if (request.method != method && !(request.method == "HEAD" && method == "GET" && endpoint.answer))
            throw Refusal(405, "this path takes " + method, {{"Allow", method}});
        if (endpoint.path == feedsPath && !request.upgrade)
            throw Refusal(426, "a feed is read over a WebSocket", {{"Upgrade", "websocket"}});
        if (lowerCase(request.header("content-encoding").value_or("identity")) != "identity")
            throw Refusal(415, "a compressed body is not accepted", {{"Accept-Encoding", "identity"}});
        return {&endpoint, percentDecoded(request.path.substr(endpoint.path.size()))};
    }
    throw Refusal(404, "there is nothing at " + inQuotes(request.path) +
                           ": the paths are /v1/events/{name}, /v1/events, /v1/sources/{source}, "
                           "/v1/feeds/{channel}, /metrics and /healthz");
}

static Response emittedResponse(const Emitted& emitted) {
    return Response::ofEmit(emitted.id.text(), emitted.repeated);
}

void answerTogether(const Client& client, std::span<Posting* const> postings) {
    JointEmit joint(client);
    for (Posting* posting : postings) {
        try {
            posting->event = posting->admitted.endpoint->read(posting->request, posting->admitted.name);
            if (posting->event)
                joint.add(*posting->event,
                          [posting](const Emitted& emitted) { posting->response = emittedResponse(emitted); });
        } catch (const InvalidInput&) {
            posting->response = currentProblem();
        } catch (const Refusal&) {
            posting->response = currentProblem();
        } catch (const std::exception&) {
            // The database is in trouble, and each would wait for it in turn.
            break;
        }
    }
    joint.commit();
}

Response answerAlone(const Client& client, Posting& posting) try {
    const auto& [endpoint, name] = posting.admitted;
    if (endpoint->read && !posting.event)
        posting.event = endpoint->read(posting.request, name);
    return posting.event ? emittedResponse(posting.event->emitAlone(client))
                         : endpoint->answer(client, posting.request, name);
} catch (const std::exception&) {
    return currentProblem();
}

std::optional<AskedEvent> readEvent(const Request& request, const std::string& name) {
    return AskedEvent{name, payloadFrom(request.body), request.header("idempotency-key"),
                      withTraceContext({}, request)};
}

Response getHealth(const Client& client, Request& /*request*/, const std::string& /*name*/) {
    requireCurrentSchema(client.database());
    return Response::json({{"status", "ok"}});
}

} // namespace signalbox::http
