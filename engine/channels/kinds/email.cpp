#include "signalbox/channels/channel_kind.h"
#include "signalbox/channels/chat_text.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/digests.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

#include <fmt/chrono.h>

#include <algorithm>

namespace signalbox {
namespace {

struct Mailbox {
    std::string name;
    std::string address;
};

/// Reads "ops@example.org" or "Operations <ops@example.org>".
Mailbox parseMailbox(const std::string& text, const std::string& setting) {
    Mailbox box{"", text};
    if (const auto open = text.rfind('<'); open != std::string::npos && text.ends_with('>')) {
        box = {text.substr(0, open), text.substr(open + 1, text.size() - open - 2)};
        box.name.erase(box.name.find_last_not_of(" \"") + 1).erase(0, box.name.find_first_not_of(" \""));
    }
    const auto at = box.address.find('@');
    const auto isForeign = [](unsigned char letter) { return letter <= ' ' || letter > '~'; };
    if (at == 0 || at == std::string::npos || at + 1 == box.address.size() || at != box.address.rfind('@') ||
        box.address.find_first_of("<>,;\"()\\") != std::string::npos || std::ranges::any_of(box.address, isForeign))
        throw InvalidInput(setting + " must hold addresses in ASCII, one each, such as ops@example.org or "
                                     "Operations <ops@example.org>",
                           setting);
    return box;
}

/// RFC 2047 words, folded so that no line is too long and no character is split.
std::string encodedWords(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        std::size_t length = 0;
        while (length < text.size() && length < 36)
            length += std::max<std::size_t>(utf8CharacterLength(text.substr(length)), 1);
        words.push_back("=?UTF-8?B?" + toBase64(text.substr(0, length)) + "?=");
        text.remove_prefix(length);
    }
    return joined(words, "\r\n ");
}

std::string headerText(const std::string& text) {
    const auto isPlain = [](unsigned char letter) { return letter >= ' ' && letter <= '~'; };
    return std::ranges::all_of(text, isPlain) && text.find("=?") == std::string::npos ? text : encodedWords(text);
}

std::string mailboxHeader(const Json& setting) {
    std::vector<std::string> boxes;
    for (const std::string& item : settingItems(setting)) {
        const Mailbox box = parseMailbox(item, "an address");
        boxes.push_back(box.name.empty() ? box.address : encodedWords(box.name) + " <" + box.address + '>');
    }
    return joined(boxes, ",\r\n ");
}

std::string subjectOf(const Json& settings, const Message& message) {
    std::string subject = settings.find("subject") ? message.render(settings["subject"].text()) : message.text();
    if (!settings.find("subject"))
        subject = subject.substr(0, subject.find_first_of("\r\n", subject.find_first_not_of("\r\n")));
    std::ranges::replace_if(
        subject, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
    return fitText(subject, 200);
}

/// In base64 no line of the text can end the mail, and none is too long.
std::string encodedBody(std::string_view text) {
    std::string lines;
    for (std::size_t at = 0; at < text.size(); ++at)
        lines += text[at] == '\n' && (at == 0 || text[at - 1] != '\r') ? std::string_view("\r\n") : text.substr(at, 1);
    std::string encoded;
    for (std::size_t at = 0; at < lines.size(); at += 57)
        encoded += toBase64(std::string_view(lines).substr(at, 57)) + "\r\n";
    return encoded;
}

class EmailKind : public ChannelKind {
public:
    ChannelKindDescription describe() const override {
        using Type = SettingDescription::Type;
        return {
            "email",
            "A plain-text mail over SMTP.",
            {{"url", Type::Text, true, "The server: smtp:// for STARTTLS, or smtps://.", "smtp://mail.example.org:587"},
             {"from", Type::Text, true, "The sender.", "signalbox@example.org"},
             {"to", Type::List, true, "The recipients.", "[ops@example.org]"},
             {"subject", Type::Text, false, "A template. By default the message's first line.", "{{event.name}}"},
             {"username", Type::Text, false, "For the login.", "signalbox"},
             {"password", Type::Secret, false, "For the login.", "${env:SMTP_PASSWORD}"},
             {"tls", Type::Boolean, false, "False allows a relay that has neither TLS nor a login.", "true"}}};
    }

    Transport transport() const override { return Transport::Smtp; }
    Json defaults() const override { return {{"tls", true}, {"concurrency", 2}, {"timeout", "30s"}}; }

    void check(const Json& settings) const override {
        for (const char* setting : {"from", "to"}) {
            for (const std::string& item : settingItems(settings[setting])) {
                if (item.find("${") == std::string::npos)
                    parseMailbox(item, setting);
            }
        }
        const Json& password = settings["password"];
        if (password.isArray())
            throw InvalidInput("password must be one secret, not a list", "password");
        if (password.isNull() != settings["username"].isNull())
            throw InvalidInput("a login needs both username and password", password.isNull() ? "username" : "password");
        const bool logsIn = !password.isNull() || parseUrl(settings["url"].text()).value_or(UrlParts()).hasPassword;
        if (logsIn && !settings["tls"].asBool())
            throw InvalidInput("a password is only sent over TLS: remove tls: false, or the login", "tls");
        try {
            templatePaths(settings["subject"].text());
        } catch (const InvalidInput& error) {
            throw InvalidInput(error.what(), "subject");
        }
    }

    std::string destination(const Json& settings) const override {
        return "mail to " + joined(settingItems(settings["to"]));
    }

    bool showsAnId() const override { return true; }
    ReceiverId receiverId(const Json& /*settings*/, const Message& message) const override {
        return {"Message-ID", '<' + message.id() + "@signalbox.invalid>"};
    }

    std::string readableBody(const Json& settings, const Message& message) const override {
        return "Subject: " + subjectOf(settings, message) + "\n\n" + message.text();
    }

    std::string body(const Json& settings, const Message& message) const override {
        const std::time_t time = std::chrono::floor<std::chrono::seconds>(message.time()).time_since_epoch().count();
        std::vector<std::string> lines{fmt::format("Date: {:%a, %d %b %Y %H:%M:%S} +0000", fmt::gmtime(time)),
                                       "From: " + mailboxHeader(settings["from"]),
                                       "To: " + mailboxHeader(settings["to"]),
                                       "Subject: " + headerText(subjectOf(settings, message)),
                                       "Message-ID: " + receiverId(settings, message).value,
                                       "MIME-Version: 1.0",
                                       "Content-Type: text/plain; charset=UTF-8",
                                       "Content-Transfer-Encoding: base64"};
        for (const Json::Member& header : settings["headers"].members())
            lines.push_back(header.key + ": " + headerText(header.value.text()));
        return joined(lines, "\r\n") + "\r\n\r\n" + encodedBody(message.text());
    }

    Request request(const Json& settings, const Message& message) const override {
        Request request = ChannelKind::request(settings, message);
        request.mail = {parseMailbox(settings["from"].text(), "from").address,
                        {},
                        settings["username"].text(),
                        settings["password"].text(),
                        settings["tls"].asBool()};
        for (const std::string& recipient : settingItems(settings["to"]))
            request.mail->to.push_back(parseMailbox(recipient, "to").address);
        return request;
    }

    Attempt judge(const Reply& reply) const override {
        if (reply.code >= 400)
            return {reply.code < 500 ? Outcome::NotSent : Outcome::Rejected, "the server answered " + reply.body};
        if (reply.code / 100 == 2)
            return {Outcome::Delivered};
        return {reply.mayHaveArrived ? Outcome::Unclear : Outcome::NotSent, reply.error};
    }
};

} // namespace

std::unique_ptr<ChannelKind> makeEmailKind() {
    return std::make_unique<EmailKind>();
}

} // namespace signalbox
