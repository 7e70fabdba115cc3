#include "signalbox/core/hashes.h"
#include "signalbox/sources/source_kind.h"

namespace signalbox {
namespace {

SignedRequest slackSigning(const http::Request& request, const Json& /*settings*/) {
    const std::string time = credentialHeader(request, "X-Slack-Request-Timestamp");
    return {{credentialHeader(request, "X-Slack-Signature")},
            [&, time](const std::string& secret) {
                return "v0=" + toHex(hmacSha256(secret, "v0:" + time + ':' + request.body));
            },
            time};
}

std::vector<SourceEvent> slackEvents(SourceDelivery delivery) {
    Json& body = delivery.body;
    const std::string type = body["type"].text();
    if (type == "url_verification")
        return {{.handshake = Json{{"challenge", neededText(body["challenge"], "challenge")}}}};
    body.erase("token"); // The app's verification secret.
    // Slack's notice that it is dropping events wraps none, and has no id.
    if (type == "app_rate_limited")
        return {{type, std::nullopt, std::move(body)}};
    return {
        {neededText(body["event"]["type"], "event.type"), neededText(body["event_id"], "event_id"), std::move(body)}};
}

} // namespace

SourceKind makeSlackSource() {
    return {"slack", "Slack's Events API.", slackSigning, slackEvents};
}

} // namespace signalbox
