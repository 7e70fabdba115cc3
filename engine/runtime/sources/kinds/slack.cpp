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

/// Interactions and slash commands come as forms, and the Events API's requests as JSON.
bool isSlackForm(const http::Request& request) {
    return request.mediaType() == "application/x-www-form-urlencoded" && !request.body.starts_with('{');
}

std::string slackJson(const http::Request& request) {
    if (!isSlackForm(request))
        return request.body;
    const std::optional<std::string> payload = http::formValue(request.body, "payload");
    return payload ? *payload : http::formAsJson(request.body);
}

SourceEvent slackInteraction(Json body) {
    if (body.find("ssl_check"))
        return {.handshake = Json::object()};
    const std::string& trigger = body["trigger_id"].text();
    return {body.find("command") ? "slash_command" : neededText(body["type"], "type"),
            trigger.empty() ? std::nullopt : std::optional(trigger), std::move(body)};
}

std::vector<SourceEvent> slackEvents(SourceDelivery delivery) {
    Json& body = delivery.body;
    const std::string type = body["type"].text();
    if (type == "url_verification")
        return {{.handshake = Json{{"challenge", neededText(body["challenge"], "challenge")}}}};
    body.erase("token"); // The app's verification secret.
    if (isSlackForm(delivery.request))
        return {slackInteraction(std::move(body))};
    // Slack's notice that it is dropping events wraps none, and has no id.
    if (type == "app_rate_limited")
        return {{type, std::nullopt, std::move(body)}};
    return {
        {neededText(body["event"]["type"], "event.type"), neededText(body["event_id"], "event_id"), std::move(body)}};
}

} // namespace

SourceKind makeSlackSource() {
    return {.name = "slack",
            .summary = "Slack's events, interactions and slash commands.",
            .signing = slackSigning,
            .events = slackEvents,
            .jsonText = slackJson,
            .wantsEmptyAnswer = isSlackForm};
}

} // namespace signalbox
