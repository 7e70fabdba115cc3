#include "signalbox/core/digests.h"
#include "signalbox/core/text.h"
#include "signalbox/sources/source_kind.h"

namespace signalbox {
namespace {

SignedRequest stripeSigning(const http::Request& request) {
    const std::vector<std::string> parts = splitAt(neededHeader(request, "Stripe-Signature"), ',');
    std::string time;
    for (const std::string& part : parts)
        time = part.starts_with("t=") ? part.substr(2) : time;
    return {
        parts,
        [&, time](const std::string& secret) { return "v1=" + toHex(hmacSha256(secret, time + '.' + request.body)); },
        time};
}

SourceEvent stripeEvent(const http::Request& request) {
    Json body = http::payloadFrom(request.body);
    return {neededText(body["type"], "type"), neededText(body["id"], "id"), std::move(body)};
}

} // namespace

SourceKind makeStripeSource() {
    return {"stripe", stripeSigning, stripeEvent};
}

} // namespace signalbox
