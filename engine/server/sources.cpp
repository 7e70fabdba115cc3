#include "signalbox/core/digests.h"
#include "signalbox/core/log.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/text.h"
#include "signalbox/server/endpoints.h"
#include "signalbox/sources/source_kind.h"

#include <fmt/format.h>

#include <charconv>

namespace signalbox::http {
namespace {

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
    throw Refusal(401, "the signature does not match the body and the source's secret");
}

void checkTimestamp(const std::string& text, Timestamp now) {
    std::int64_t seconds = 0;
    const auto nowSeconds = std::chrono::floor<std::chrono::seconds>(now).time_since_epoch();
    if (std::from_chars(text.data(), text.data() + text.size(), seconds).ptr != text.data() + text.size() ||
        seconds < (nowSeconds - timestampTolerance).count() || seconds > (nowSeconds + timestampTolerance).count())
        throw Refusal(401, fmt::format("the signed timestamp is more than {} s from the database's clock",
                                       timestampTolerance.count()));
}

Response acceptDelivery(const Client& client, const Request& request, const std::string& name, const Row& source) {
    const SourceKind& kind = sourceKindNamed(source["kind"].view());
    const SignedRequest signing = kind.signing(request);
    checkSignature(signing, name, source["settings"].json()["secrets"]);
    if (signing.timestamp)
        checkTimestamp(*signing.timestamp, source["now"].timestamp());

    const SourceEvent event = kind.event(request);
    if (event.handshake)
        return Response::json(*event.handshake);
    return emittedResponse(client.emitEvent(name + '.' + event.type, event.payload, {event.deliveryId}));
}

} // namespace

Response postToSource(const Client& client, const Request& request, const std::string& name) {
    const Result source =
        client.database().query("select kind, settings, signalbox.now() from signalbox.sources where name = $1", name);
    if (source.empty())
        throw NotFound("there is no source " + inQuotes(name));
    try {
        return acceptDelivery(client, request, name, source[0]);
    } catch (const std::exception& error) {
        // A provider may never try again, and then this line is all that is left of its event.
        log::warn("source {} refused a delivery: {}", name, error.what());
        throw;
    }
}

} // namespace signalbox::http
