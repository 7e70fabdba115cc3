#include "signalbox/channels/channel_kind.h"
#include "signalbox/channels/chat_text.h"
#include "signalbox/channels/mailbox.h"
#include "signalbox/channels/setting_checks.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/hashes.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

#include <fmt/chrono.h>

#include <algorithm>

namespace signalbox {
namespace {

/// A header of this name counts as the setting, so that its addresses get the mail and a Bcc stays hidden.
std::optional<std::string> settingOfHeader(const std::string& header) {
    const std::string name = lowerCase(header);
    return name == "reply-to" ? "reply_to" : name == "cc" || name == "bcc" ? std::optional(name) : std::nullopt;
}

/// A template that comes to nothing names nobody.
std::vector<std::string> addressesOf(const Json& settings, const std::string& setting) {
    std::vector<std::string> items = settingItems(settings[setting]);
    for (const auto& [header, value] : settings["headers"].members()) {
        if (settingOfHeader(header) == setting)
            std::ranges::copy(mailboxesInHeader(value.text()), std::back_inserter(items));
    }
    std::erase_if(items, [](const std::string& item) { return item.find_first_not_of(' ') == std::string::npos; });
    return items;
}

void addMailboxHeader(const std::string& header, const Json& settings, const std::string& setting,
                      std::vector<std::string>& lines) {
    std::vector<std::string> boxes;
    for (const std::string& item : addressesOf(settings, setting))
        boxes.push_back(Mailbox::parse(item, setting).written());
    if (!boxes.empty())
        lines.push_back(header + ": " + joined(boxes, ",\r\n "));
}

std::string subjectOf(const Json& settings, const Message& message) {
    std::string subject =
        settings.find("subject") ? renderText(settings["subject"].text(), message.scope()) : message.text();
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

MailEnvelope sessionFor(const Json& settings) {
    return {{}, {}, settings["username"].text(), settings["password"].text(), settings["tls"].asBool()};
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
             {"to", Type::List, true, "The recipients. A placeholder gives one address.", "[ops@example.org]",
              Landing::Line},
             {"cc", Type::List, false, "Who gets a copy.", "[team@example.org]", Landing::Line},
             {"bcc", Type::List, false, "Who gets a copy that the others do not see.", "[audit@example.org]",
              Landing::Line},
             {"reply_to", Type::List, false, "Where answers go.", "[support@example.org]", Landing::Line},
             {"subject", Type::Text, false, "A template. By default the message's first line.", "{{event.name}}",
              Landing::ByOthers},
             {"username", Type::Text, false, "For the login.", "signalbox"},
             {"password", Type::Secret, false, "For the login.", "${env:SMTP_PASSWORD}"},
             {"tls", Type::Boolean, false, "Requires TLS. Without it, a relay takes no login.", "true"}}};
    }

    Transport transport() const override { return Transport::Smtp; }
    Json defaults() const override { return {{"tls", true}, {"concurrency", 2}, {"timeout", "30s"}}; }

    void check(const Json& settings) const override {
        for (const auto& [header, value] : settings["headers"].members()) {
            if (const auto setting = settingOfHeader(header); setting && hasPlaceholder(value))
                throw InvalidInput("a comma in a value would add a recipient to " + header + ": use " + *setting,
                                   "headers");
        }
        for (const char* setting : {"from", "to", "cc", "bcc", "reply_to"}) {
            for (const std::string& item : addressesOf(settings, setting)) {
                if (item.find("${") == std::string::npos && !hasPlaceholder(item))
                    Mailbox::parse(item, setting);
            }
        }
        checkLogin(settings);
        const bool logsIn =
            settings.find("password") || parseUrl(settings["url"].text()).value_or(UrlParts()).hasPassword;
        if (logsIn && !settings["tls"].asBool())
            throw InvalidInput("a password is only sent over TLS: remove tls: false, or the login", "tls");
        try {
            templatePaths(settings["subject"].text());
        } catch (const InvalidInput& error) {
            throw InvalidInput(error.what(), "subject");
        }
    }

    std::string destination(const Json& settings) const override {
        std::string text = "mail to " + joined(addressesOf(settings, "to"));
        for (const char* copy : {"cc", "bcc"}) {
            if (const auto addresses = addressesOf(settings, copy); !addresses.empty())
                text.append("; ").append(copy).append(" ").append(joined(addresses));
        }
        return text;
    }

    std::vector<std::string> readableHeaders(const Json& settings) const override {
        std::vector<std::string> lines{"From: " + settings["from"].text()};
        if (const auto addresses = addressesOf(settings, "reply_to"); !addresses.empty())
            lines.push_back("Reply-To: " + joined(addresses));
        for (const auto& [header, value] : settings["headers"].members()) {
            if (!settingOfHeader(header))
                lines.push_back(header + ": " + value.text());
        }
        return lines;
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
        std::vector<std::string> lines{fmt::format("Date: {:%a, %d %b %Y %H:%M:%S} +0000", fmt::gmtime(time))};
        addMailboxHeader("From", settings, "from", lines);
        addMailboxHeader("To", settings, "to", lines);
        addMailboxHeader("Cc", settings, "cc", lines);
        addMailboxHeader("Reply-To", settings, "reply_to", lines);
        lines.insert(lines.end(), {"Subject: " + mailHeaderText(subjectOf(settings, message)),
                                   "Message-ID: " + receiverId(settings, message).value, "MIME-Version: 1.0",
                                   "Content-Type: text/plain; charset=UTF-8", "Content-Transfer-Encoding: base64"});
        for (const auto& [header, value] : settings["headers"].members()) {
            if (!settingOfHeader(header))
                lines.push_back(header + ": " + mailHeaderText(value.text()));
        }
        return joined(lines, "\r\n") + "\r\n\r\n" + encodedBody(message.text());
    }

    Request request(const Json& settings, const Message& message) const override {
        Request request = ChannelKind::request(settings, message);
        request.mail = sessionFor(settings);
        request.mail->from = Mailbox::parse(settings["from"].text(), "from").address;
        if (addressesOf(settings, "to").empty())
            throw InvalidInput("the event gives \"to\" no address");
        std::vector<std::string>& recipients = request.mail->to;
        for (const char* setting : {"to", "cc", "bcc"}) {
            for (const std::string& item : addressesOf(settings, setting)) {
                if (const std::string address = Mailbox::parse(item, setting).address;
                    std::ranges::count(recipients, address) == 0)
                    recipients.push_back(address);
            }
        }
        return request;
    }

    std::optional<Request> probe(const Json& settings) const override {
        return Request{.url = settings["url"].text(), .body = {}, .mail = sessionFor(settings), .method = "NOOP"};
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
