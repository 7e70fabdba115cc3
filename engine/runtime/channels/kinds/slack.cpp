#include "signalbox/channels/channel_kind.h"
#include "signalbox/channels/chat_text.h"

namespace signalbox {
namespace {

/// Slack reads these three as the start of a mention, a link or an entity.
std::string escapeForSlack(std::string_view character, std::string_view /*rest*/) {
    return character == "&" ? "&amp;" : character == "<" ? "&lt;" : character == ">" ? "&gt;" : std::string(character);
}

class SlackKind : public ChannelKind {
public:
    static constexpr std::size_t longestText = 4000;

    ChannelKindDescription describe() const override {
        return {"slack",
                "A message through a Slack incoming webhook.",
                {{"url", SettingDescription::Type::Text, true, "The incoming webhook's URL, which is a secret.",
                  "${env:SLACK_WEBHOOK_URL}"}}};
    }

    bool urlIsSecret() const override { return true; }
    Json defaults() const override { return {{"rate_limit", "1/1s"}, {"concurrency", 1}}; }

    bool cuts(const Message& message) const override { return isTooLong(message.text(), longestText, escapeForSlack); }
    std::string body(const Json& /*settings*/, const Message& message) const override {
        return Json{{"text", fitText(message.text(), longestText, escapeForSlack)}, {"mrkdwn", false}}.dump();
    }

    std::string bodyOfSuccess() const override { return "ok"; }

    Attempt judge(const Reply& reply) const override {
        Attempt attempt = judgeHttpReply(reply);
        const std::string token = reply.body.substr(0, reply.body.find_last_not_of(" \r\n") + 1);
        if (attempt.outcome == Outcome::Delivered && token != "ok")
            return {Outcome::Unclear, "the reply is not Slack's \"ok\""};
        if (attempt.outcome != Outcome::Delivered && !token.empty() && token.size() <= 80)
            attempt.error += ": " + token;
        if (reply.code == 404 || token == "invalid_token")
            attempt.sign = Attempt::Sign::Gone;
        return attempt;
    }
};

} // namespace

std::unique_ptr<ChannelKind> makeSlackKind() {
    return std::make_unique<SlackKind>();
}

} // namespace signalbox
