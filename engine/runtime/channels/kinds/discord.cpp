#include "signalbox/channels/channel_kind.h"
#include "signalbox/channels/chat_text.h"
#include "signalbox/core/process_identity.h"
#include "signalbox/core/text.h"

#include <algorithm>

namespace signalbox {
namespace {

/// Discord has no switch that turns Markdown off, so each sign that would start some gets a backslash.
class MarkdownEscape {
public:
    std::string operator()(std::string_view character, std::string_view rest) {
        const char letter = character.front();
        const auto isOneOf = [](char sign, std::string_view signs) { return signs.find(sign) != signs.npos; };
        // Inside a URL Discord reads no Markdown, and a backslash would break the link.
        m_inUrl =
            (m_inUrl && !isOneOf(letter, " \t\r\n<")) || rest.starts_with("https://") || rest.starts_with("http://");
        const bool isMarkup = isOneOf(letter, "\\*_~`|[<") || (m_atLineStart && isOneOf(letter, ">#-"));
        m_atLineStart = letter == '\n' || (m_atLineStart && letter == ' ');
        return (isMarkup && !m_inUrl ? "\\" : "") + std::string(character);
    }

private:
    bool m_inUrl = false;
    bool m_atLineStart = true;
};

/// Without `wait=true` Discord answers 204 even for a message that it did not save.
std::string waitingUrl(const std::string& url) {
    const std::string whole = url.substr(0, url.find('#'));
    const auto mark = whole.find('?');
    std::vector<std::string> query;
    if (mark != std::string::npos)
        query = splitAt(whole.substr(mark + 1), '&');
    std::erase_if(query, [](const std::string& part) { return part.empty() || part.starts_with("wait="); });
    query.emplace_back("wait=true");
    return whole.substr(0, mark) + '?' + joined(query, "&");
}

/// The URL that Discord hands out names no version, and the default one counts `retry_after` in milliseconds.
std::string versionedUrl(const std::string& url) {
    const auto at = url.find("/api/webhooks/");
    return at == std::string::npos ? url : url.substr(0, at) + "/api/v10" + url.substr(url.find("/webhooks/", at));
}

/// Discord may block a client that names itself in another form.
std::string discordUserAgent() {
    return "User-Agent: DiscordBot (Signalbox, " + std::string(version()) + ')';
}

class DiscordKind : public ChannelKind {
public:
    static constexpr std::size_t longestText = 2000;

    ChannelKindDescription describe() const override {
        return {"discord",
                "A message through a Discord webhook.",
                {{"url", SettingDescription::Type::Text, true, "The webhook's URL, which is a secret.",
                  "${env:DISCORD_WEBHOOK_URL}"}}};
    }

    bool urlIsSecret() const override { return true; }
    Json defaults() const override { return {{"rate_limit", "30/1m"}, {"concurrency", 1}}; }

    bool cuts(const Message& message) const override {
        return isTooLong(message.text(), longestText, MarkdownEscape());
    }
    std::string body(const Json& /*settings*/, const Message& message) const override {
        return Json{{"content", fitText(message.text(), longestText, MarkdownEscape())},
                    {"allowed_mentions", Json{{"parse", Json::array()}}}}
            .dump();
    }

    Request request(const Json& settings, const Message& message) const override {
        return {waitingUrl(versionedUrl(settings["url"].text())), body(settings, message), {discordUserAgent()}};
    }

    /// It asks for the webhook's own description.
    std::optional<Request> probe(const Json& settings) const override {
        return Request{
            .url = versionedUrl(settings["url"].text()), .body = {}, .headers = {discordUserAgent()}, .method = "GET"};
    }

    std::string bodyOfSuccess() const override { return R"({"id": "1"})"; }

    Attempt judge(const Reply& reply) const override {
        Attempt attempt = judgeHttpReply(reply);
        const Json answer = replyJson(reply);
        if (attempt.outcome == Outcome::Delivered)
            return answer.find("id") ? attempt
                                     : Attempt{Outcome::Unclear, "the reply is not the message that Discord saved"};
        if (answer["message"].isString())
            attempt.error += ": " + answer["message"].text();
        if (const auto wait = secondsToWait(answer["retry_after"]))
            attempt.retryAfter = wait;
        if (reply.code == 404)
            attempt.sign = Attempt::Sign::Gone;
        return attempt;
    }
};

} // namespace

std::unique_ptr<ChannelKind> makeDiscordKind() {
    return std::make_unique<DiscordKind>();
}

} // namespace signalbox
