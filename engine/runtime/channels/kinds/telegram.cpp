#include "signalbox/channels/channel_kind.h"
#include "signalbox/channels/chat_text.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/secrets.h"

namespace signalbox {
namespace {

class TelegramKind : public ChannelKind {
public:
    static constexpr std::size_t longestText = 4096;

    ChannelKindDescription describe() const override {
        using Type = SettingDescription::Type;
        return {"telegram",
                "A message from a Telegram bot.",
                {{"token", Type::Secret, true, "The bot's token.", "${env:TELEGRAM_TOKEN}"},
                 {"chat_id", Type::Text, true, "The chat's number, or @name for a public channel.", "-1001234567890"},
                 {"url", Type::Text, false, "The Bot API server.", "https://api.telegram.org"}}};
    }

    /// Telegram's limit for a group, which is lower than that for one person.
    Json defaults() const override {
        return {{"url", "https://api.telegram.org"}, {"rate_limit", "20/1m"}, {"concurrency", 1}};
    }

    void check(const Json& settings) const override {
        const Json& token = settings["token"];
        if (!token.isString())
            throw InvalidInput("token must be one secret, not a list", "token");
        if (!isSecretReference(token.text()) && token.text().find_first_of("/?#% ") != std::string::npos)
            throw InvalidInput("token has a character that no bot token has", "token");
    }

    std::string destination(const Json& settings) const override { return "POST " + methodUrl(settings); }

    bool cuts(const Message& message) const override { return isTooLong(message.text(), longestText); }
    std::string body(const Json& settings, const Message& message) const override {
        return Json{{"chat_id", settings["chat_id"]}, {"text", fitText(message.text(), longestText)}}.dump();
    }

    Request request(const Json& settings, const Message& message) const override {
        return {methodUrl(settings), body(settings, message)};
    }

    std::optional<Request> probe(const Json& settings) const override {
        return Request{.url = methodUrl(settings, "getMe"), .body = {}, .method = "GET"};
    }

    std::string bodyOfSuccess() const override { return R"({"ok": true})"; }

    Attempt judge(const Reply& reply) const override {
        Attempt attempt = judgeHttpReply(reply);
        const Json answer = replyJson(reply);
        if (attempt.outcome == Outcome::Delivered) {
            if (answer["ok"] == Json(true))
                return attempt;
            const std::string code = answer["error_code"].text();
            if (answer["ok"] != Json(false) || code.size() != 3 || code[0] != '4' || !std::isdigit(code[2]))
                return {Outcome::Unclear, "the reply is not Telegram's \"ok\": true"};
            attempt = {code == "429" ? Outcome::NotSent : Outcome::Rejected, "Telegram answered " + code};
        }
        if (answer["description"].isString())
            attempt.error += ": " + answer["description"].text();
        if (const auto wait = secondsToWait(answer["parameters"]["retry_after"]))
            attempt.retryAfter = wait;
        // The bot or its place in the chat is gone.
        if (reply.code == 401 || reply.code == 403 || reply.code == 404 ||
            answer["description"].text().ends_with("chat not found"))
            attempt.sign = Attempt::Sign::Gone;
        return attempt;
    }

private:
    static std::string methodUrl(const Json& settings, const std::string& method = "sendMessage") {
        const std::string& server = settings["url"].text();
        return server.substr(0, server.find_last_not_of('/') + 1) + "/bot" + settings["token"].text() + '/' + method;
    }
};

} // namespace

std::unique_ptr<ChannelKind> makeTelegramKind() {
    return std::make_unique<TelegramKind>();
}

} // namespace signalbox
