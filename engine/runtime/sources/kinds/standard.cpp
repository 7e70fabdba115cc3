#include "signalbox/channels/standard_webhooks.h"
#include "signalbox/core/text.h"
#include "signalbox/sources/source_kind.h"

namespace signalbox {
namespace {

/// Svix, where the specification comes from, names the headers after itself.
std::string standardHeader(const http::Request& request, const std::string& part) {
    return (request.header("svix-id") && !request.header("webhook-id") ? "svix-" : "webhook-") + part;
}

SignedRequest standardSigning(const http::Request& request, const Json& /*settings*/) {
    const std::string id = credentialHeader(request, standardHeader(request, "id"));
    const std::string time = credentialHeader(request, standardHeader(request, "timestamp"));
    return {splitAt(credentialHeader(request, standardHeader(request, "signature")), ' '),
            [&, id, time](const std::string& secret) {
                return standardWebhookSignature(standardWebhookKey(secret), id, time, request.body);
            },
            time};
}

std::vector<SourceEvent> standardEvents(SourceDelivery delivery) {
    const Json& type = delivery.body["type"];
    return {{type.isString() && !type.text().empty() ? type.text() : defaultEventType,
             neededHeader(delivery.request, standardHeader(delivery.request, "id")), std::move(delivery.body)}};
}

std::vector<std::string> standardHeaders(const Json& /*settings*/) {
    return {"webhook-id", "svix-id"};
}

} // namespace

SourceKind makeStandardSource() {
    return {"standard", "Standard Webhooks, and whatever Svix sends.", standardSigning, standardEvents,
            standardHeaders};
}

} // namespace signalbox
