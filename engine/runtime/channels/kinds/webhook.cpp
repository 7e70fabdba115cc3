#include "signalbox/channels/channel_kind.h"
#include "signalbox/channels/setting_checks.h"
#include "signalbox/channels/standard_webhooks.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include <algorithm>
#include <array>

namespace signalbox {
namespace {

std::string methodOf(const Json& settings) {
    return settings.find("method") ? settings["method"].text() : "POST";
}

std::string contentTypeOf(const Json& settings) {
    const std::string& encoding = settings["encoding"].text();
    return encoding == "form" ? formMediaType : encoding == "text" ? "text/plain; charset=utf-8" : "application/json";
}

void requireOneOf(const Json& settings, const std::string& name, const std::vector<std::string>& choices) {
    if (const Json* value = settings.find(name); value && std::ranges::count(choices, value->text()) == 0)
        throw InvalidInput(name + " cannot be " + inQuotes(value->text()) + suggestion(value->text(), choices), name);
}

void checkBody(const Json& settings) {
    requireOneOf(settings, "encoding", {"json", "form", "text"});
    const Json& body = settings["body"];
    const std::string& encoding = settings["encoding"].text();
    if (!encoding.empty() && body.isNull())
        throw InvalidInput("encoding would be ignored without a body", "encoding");
    if (encoding == "form" && !body.isObject() && !lonePlaceholder(body.text()))
        throw InvalidInput("the body of a form is a map of its fields", "body");
    if (encoding == "text" && !body.isString())
        throw InvalidInput("with encoding: text, the body is one text", "body");
    if (encoding != "text" && body.isString() && !lonePlaceholder(body.text()))
        throw InvalidInput("this body is a text, and would be sent as one JSON string: write it as a YAML map, or add "
                           "encoding: text",
                           "body");
}

void checkOneAuthorization(const Json& settings) {
    checkLogin(settings);
    const auto headers = settings["headers"].keys();
    const bool hasHeader =
        std::ranges::any_of(headers, [](const std::string& name) { return lowerCase(name) == "authorization"; });
    if (std::ranges::count(
            std::array{hasHeader, settings.find("oauth2") != nullptr, settings.find("username") != nullptr}, true) > 1)
        throw InvalidInput("only one of oauth2, username and the header Authorization can be used",
                           settings.find("oauth2") ? "oauth2" : "username");
}

class WebhookKind : public ChannelKind {
public:
    ChannelKindDescription describe() const override {
        using Type = SettingDescription::Type;
        return {
            "webhook",
            "An HTTP request: in the Standard Webhooks form, or with a body of its own.",
            {{"url", Type::Text, true, "Where to send it. Its path and query take placeholders.",
              "https://example.org/hooks/signalbox", Landing::Url},
             {"method", Type::Text, false, "POST, PUT, PATCH or DELETE.", "POST"},
             {"body", Type::Structure, false, "In place of the envelope. It sees event, message, data and delivery.id.",
              "{summary: \"{{message}}\"}", Landing::Body},
             {"encoding", Type::Text, false, "Of the body: json, form or text.", "json"},
             {"secret", Type::Secret, false, "A whsec_… signing secret, or a list of them during a rotation.",
              "${env:WEBHOOK_SECRET}"},
             {"username", Type::Text, false, "For basic authentication.", "signalbox"},
             {"password", Type::Secret, false, "For basic authentication.", "${env:WEBHOOK_PASSWORD}"},
             {"oauth2", Type::Map, false, "Client credentials. It also takes scope, audience, and auth: basic or body.",
              "{token_url: https://id.example/token, client_id: shop, client_secret: ${env:SECRET}}"}}};
    }

    void check(const Json& settings) const override {
        requireOneOf(settings, "method", {"POST", "PUT", "PATCH", "DELETE"});
        checkBody(settings);
        checkOneAuthorization(settings);
        for (const std::string& secret : settingItems(settings["secret"])) {
            if (!isSecretReference(secret))
                standardWebhookKey(secret);
        }
    }

    bool showsAnId() const override { return true; }
    ReceiverId receiverId(const Json& /*settings*/, const Message& message) const override {
        return {"webhook-id", message.id()};
    }

    std::string destination(const Json& settings) const override {
        return methodOf(settings) + ' ' + settings["url"].text();
    }

    std::vector<std::string> readableHeaders(const Json& settings) const override {
        std::vector<std::string> lines = ChannelKind::readableHeaders(settings);
        if (std::ranges::none_of(lines,
                                 [](const std::string& line) { return lowerCase(line).starts_with("content-type:"); }))
            lines.insert(lines.begin(), "Content-Type: " + contentTypeOf(settings));
        if (settings.find("username"))
            lines.push_back("Authorization: Basic [" + settings["username"].text() + ':' + settings["password"].text() +
                            ']');
        if (settings.find("oauth2"))
            lines.emplace_back("Authorization: Bearer [access token]");
        return lines;
    }

    std::string body(const Json& settings, const Message& message) const override {
        const Json* body = settings.find("body");
        const std::string& encoding = settings["encoding"].text();
        if (!body)
            return message.json();
        if (encoding == "form" && !body->isObject())
            throw InvalidInput("the body of a form must be an object, and is " + std::string(body->typeName()));
        return encoding == "form"                       ? formEncoded(*body)
               : encoding == "text" && body->isString() ? body->text()
                                                        : body->dump();
    }

    Request request(const Json& settings, const Message& message) const override {
        Request request = ChannelKind::request(settings, message);
        request.method = methodOf(settings);
        request.contentType = contentTypeOf(settings);
        const std::string id = message.id();
        // The receiver compares this with its own clock, so it is the wall clock's and not the engine's.
        const std::string timestamp =
            std::to_string(std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()));
        request.headers = {"webhook-id: " + id, "webhook-timestamp: " + timestamp};
        std::vector<std::string> signatures;
        for (const std::string& secret : settingItems(settings["secret"]))
            signatures.push_back(standardWebhookSignature(standardWebhookKey(secret), id, timestamp, request.body));
        if (!signatures.empty())
            request.headers.push_back("webhook-signature: " + joined(signatures, " "));
        return request;
    }

    /// Not GET or HEAD, which some receivers take for a message.
    std::optional<Request> probe(const Json& settings) const override {
        return Request{.url = settings["url"].text(), .body = {}, .method = "OPTIONS"};
    }
};

} // namespace

std::unique_ptr<ChannelKind> makeWebhookKind() {
    return std::make_unique<WebhookKind>();
}

} // namespace signalbox
