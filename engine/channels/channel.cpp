#include "signalbox/channels/channel.h"

#include "signalbox/channels/credentials.h"
#include "signalbox/channels/setting_checks.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

namespace signalbox {
namespace {

constexpr std::size_t maxStoredReplyBytes = 2048;

/// A secret that only `verify` lacks must not hold up what is sent.
Json forSending(Json settings) {
    settings.erase("verify");
    return settings;
}

std::optional<Outcome> reassignedOutcome(const Json& codes, int code) {
    if (code == 0 || codes.members().empty())
        return std::nullopt;
    const Json* exact = codes.find(std::to_string(code));
    return outcomeNamed((exact ? *exact : codes[std::to_string(code / 100) + "xx"]).text());
}

bool isAboutOneMailbox(int smtpCode) {
    return smtpCode == 450 || smtpCode == 452 || smtpCode == 501 || (smtpCode >= 550 && smtpCode <= 553);
}

} // namespace

Channel::Channel(std::string_view kind, const Json& settings)
    : m_kind(&channelKindNamed(kind)), m_settings(withSecrets(forSending(settings), m_redactor)),
      m_templates(*m_kind, settings, [](std::string_view reference) { return expandSecrets(reference); }),
      m_lease(parseDuration(settings.at("lease").text())), m_timeout(parseDuration(settings.at("timeout").text())),
      m_urlIsSecret(containsSecretReference(settings["url"].text())) {
    checkDestination(*m_kind, m_settings);
    const std::string& url = m_settings["url"].text();
    m_isOnLoopback = parseUrl(url.substr(0, url.find("{{"))).value_or(UrlParts()).isLoopback();
    requireReadableFiles(m_settings);
}

Request Channel::request(const Message& message) const {
    if (m_templates.isEmpty())
        return requestWith(m_settings, message);
    return requestWith(m_templates.filledInto(m_settings, message), message);
}

Request Channel::requestWith(const Json& settings, const Message& message) const {
    Request request = m_kind->request(settings, message);
    for (const auto& [name, value] : settings["headers"].members()) {
        if (lowerCase(name) == "content-type")
            request.contentType = value.text();
        else if (transport() == Transport::Http)
            request.headers.push_back(name + ": " + value.text());
    }
    request.timeout = m_timeout;
    request.caFile = settings["ca_file"].text();
    request.bypassProxy = m_isOnLoopback;
    request.urlIsSecret = m_urlIsSecret;
    addCredentials(settings, request);
    return request;
}

Attempt Channel::judge(const Reply& reply) const {
    if (reply.leaseRanOut)
        return {Outcome::NotSent, "the lease ran out before the request began", Attempt::Sign::Local};
    Attempt attempt = m_kind->judge(reply);
    // What an event chose says nothing about the channel.
    if (attempt.sign == Attempt::Sign::Gone && m_templates.has("url"))
        attempt.sign = Attempt::Sign::None;
    if (reply.refusedRecipient && isAboutOneMailbox(reply.code) &&
        (m_templates.has("to") || m_templates.has("cc") || m_templates.has("bcc")))
        attempt.sign = Attempt::Sign::Local;
    if (const auto outcome = reassignedOutcome(m_settings["status_codes"], reply.code)) {
        attempt.outcome = *outcome;
        attempt.sign = Attempt::Sign::None;
        if (*outcome == Outcome::Delivered)
            attempt.error.clear();
        else if (attempt.error.empty())
            attempt.error = "the receiver answered " + std::to_string(reply.code);
    }
    attempt.code = reply.code;
    attempt.error = storableText(m_redactor.redact(attempt.error), maxStoredReplyBytes);
    attempt.reply = storableText(m_redactor.redact(reply.body), maxStoredReplyBytes);
    return attempt;
}

} // namespace signalbox
