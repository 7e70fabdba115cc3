#include "signalbox/channels/standard_webhooks.h"
#include "signalbox/core/text.h"
#include "signalbox/sources/source_kind.h"

namespace signalbox {
namespace {

SignedRequest standardSigning(const http::Request& request) {
    const std::string id = neededHeader(request, "webhook-id");
    const std::string time = neededHeader(request, "webhook-timestamp");
    return {splitAt(neededHeader(request, "webhook-signature"), ' '),
            [&, id, time](const std::string& secret) {
                return standardWebhookSignature(standardWebhookKey(secret), id, time, request.body);
            },
            time};
}

SourceEvent standardEvent(const http::Request& request) {
    Json body = http::payloadFrom(request.body);
    return {neededText(body["type"], "type"), neededHeader(request, "webhook-id"), std::move(body)};
}

} // namespace

SourceKind makeStandardSource() {
    return {"standard", standardSigning, standardEvent};
}

} // namespace signalbox
