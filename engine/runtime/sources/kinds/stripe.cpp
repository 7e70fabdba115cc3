#include "signalbox/core/hashes.h"
#include "signalbox/core/text.h"
#include "signalbox/sources/source_kind.h"

namespace signalbox {
namespace {

SignedRequest stripeSigning(const http::Request& request, const Json& /*settings*/) {
    const std::vector<std::string> parts = splitAt(credentialHeader(request, "Stripe-Signature"), ',');
    std::string time;
    for (const std::string& part : parts)
        time = part.starts_with("t=") ? part.substr(2) : time;
    return {
        parts,
        [&, time](const std::string& secret) { return "v1=" + toHex(hmacSha256(secret, time + '.' + request.body)); },
        time};
}

std::vector<SourceEvent> stripeEvents(SourceDelivery delivery) {
    Json& body = delivery.body;
    return {{neededText(body["type"], "type"), neededText(body["id"], "id"), std::move(body)}};
}

} // namespace

SourceKind makeStripeSource() {
    return {"stripe", "A Stripe webhook.", stripeSigning, stripeEvents};
}

} // namespace signalbox
