#include "signalbox/channels/channel_kind.h"
#include "signalbox/channels/standard_webhooks.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/text.h"

namespace signalbox {
namespace {

class WebhookKind : public ChannelKind {
public:
    ChannelKindDescription describe() const override {
        using Type = SettingDescription::Type;
        return {"webhook",
                "A JSON POST in the Standard Webhooks form.",
                {{"url", Type::Text, true, "Where to post.", "https://example.org/hooks/signalbox"},
                 {"secret", Type::Secret, false, "A whsec_… signing secret, or a list of them during a rotation.",
                  "${env:WEBHOOK_SECRET}"}}};
    }

    void check(const Json& settings) const override {
        for (const std::string& secret : settingItems(settings["secret"])) {
            if (!isSecretReference(secret))
                standardWebhookKey(secret);
        }
    }

    bool showsAnId() const override { return true; }
    ReceiverId receiverId(const Json& /*settings*/, const Message& message) const override {
        return {"webhook-id", message.id()};
    }

    std::string body(const Json& /*settings*/, const Message& message) const override { return message.json(); }

    Request request(const Json& settings, const Message& message) const override {
        Request request = ChannelKind::request(settings, message);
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
};

} // namespace

std::unique_ptr<ChannelKind> makeWebhookKind() {
    return std::make_unique<WebhookKind>();
}

} // namespace signalbox
