#include "signalbox/channels/channel.h"

#include "signalbox/channels/credentials.h"
#include "signalbox/channels/setting_checks.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

namespace signalbox {
namespace {

constexpr std::size_t maxStoredReplyBytes = 2048;

/// A secret that only `verify` lacks must not hold up what is sent.
Json forSending(Json settings) {
    settings.erase("verify");
    refuseWorkersOwnSecrets(settings);
    return settings;
}

std::string standInSecret(std::string_view /*reference*/) {
    return "secret";
}

Json withoutCredentials(Json settings) {
    for (const char* name : {"verify", "secret", "oauth2", "client_certificate", "ca_file"})
        settings.erase(name);
    return mapStrings(settings, [](const std::string& text) { return replaceSecrets(text, standInSecret); });
}

bool isAboutOneMailbox(int smtpCode) {
    return smtpCode == 450 || smtpCode == 452 || smtpCode == 501 || (smtpCode >= 550 && smtpCode <= 553);
}

} // namespace

Channel::Channel(std::string_view kind, const Json& settings, StandInReceiver standIn)
    : m_kind(&channelKindNamed(kind)), m_standIn(std::move(standIn)),
      m_settings(m_standIn ? withoutCredentials(settings) : withSecrets(forSending(settings), m_redactor)),
      m_templates(*m_kind, settings,
                  [this](std::string_view reference) {
                      return m_standIn ? standInSecret(reference) : expandSecrets(reference);
                  }),
      m_lease(parseDuration(settings.at("lease").text())), m_timeout(parseDuration(settings.at("timeout").text())),
      m_urlIsSecret(containsSecretReference(settings["url"].text())) {
    if (m_standIn)
        return;
    checkDestination(*m_kind, m_settings);
    const std::string& url = m_settings["url"].text();
    m_isOnLoopback = parseUrl(url.substr(0, url.find("{{"))).value_or(UrlParts()).isLoopback();
    requireReadableFiles(m_settings);
}

std::optional<std::size_t> Channel::eventsShown(const Message& message) const {
    const auto isCut = [this](const Message& each) { return each.isCut() || m_kind->cuts(each); };
    if (message.digestSize() < 2 || !isCut(message))
        return std::nullopt;
    // The first is always there, if only in part.
    std::size_t fitting = 1;
    for (std::size_t tooMany = message.digestSize(); fitting + 1 < tooMany;) {
        const std::size_t count = (fitting + tooMany) / 2;
        (isCut(message.withFirstEvents(count)) ? tooMany : fitting) = count;
    }
    return fitting;
}

Request Channel::request(const Message& message) const {
    if (m_templates.isEmpty())
        return completed(m_kind->request(m_settings, message), m_settings);
    const Json settings = m_templates.filledInto(m_settings, message);
    return completed(m_kind->request(settings, message), settings);
}

std::optional<Request> Channel::probe() const {
    Json settings = m_settings;
    if (const std::string& url = m_settings["url"].text(); m_templates.has("url"))
        settings.set("url", url.substr(0, url.find_last_of("/?&", url.find("{{")) + 1));
    for (const auto& [name, value] : m_settings["headers"].members()) {
        if (hasPlaceholder(value))
            settings.member("headers").erase(name);
    }
    const std::optional<Request> request = m_kind->probe(settings);
    if (!request)
        return std::nullopt;
    Request whole = completed(*request, settings);
    // A probe uses up no reply.
    if (m_standIn)
        whole.standIn = [] {
            Reply reply;
            reply.code = 204;
            return reply;
        };
    return whole;
}

Request Channel::completed(Request request, const Json& settings) const {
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
    if (m_standIn) {
        request.standIn = [standIn = m_standIn, kind = m_kind] {
            Reply reply = standIn();
            if (reply.code / 100 == 2 && reply.body.empty())
                reply.body = kind->bodyOfSuccess();
            return reply;
        };
    }
    return request;
}

bool Channel::isSilence(const Reply& reply) const {
    if (transport() == Transport::Smtp)
        return reply.code == 0 || reply.code == 421;
    // What gateways answer for a service that they cannot reach. From 520 on they are Cloudflare's.
    return reply.code == 0 || (reply.code >= 502 && reply.code <= 504) || (reply.code >= 520 && reply.code <= 530);
}

/// Of a rejection: whether the next message may well be taken.
bool Channel::isAboutTheMessage(const Reply& reply) const {
    const int code = reply.code;
    if (transport() == Transport::Smtp)
        return reply.mayHaveArrived;
    if (code == 401 || code == 403 || code == 407)
        return code != 407 && (m_templates.has("headers") || (code == 403 && m_templates.has("url")));
    const bool isAboutTheUrl = code / 100 == 3 || code == 404 || code == 405 || code == 410 || code == 421;
    return !isAboutTheUrl || m_templates.has("url");
}

std::optional<std::string> Channel::whyUnanswered(const Reply& reply) const {
    if (!isSilence(reply))
        return std::nullopt;
    // An error ends in what it means for an effect.
    return reply.code == 0 ? storableText(m_redactor.redact(reply.error.substr(0, reply.error.rfind(';'))), 300)
                           : "a probe got the status " + std::to_string(reply.code);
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
    if (attempt.sign == Attempt::Sign::None && attempt.outcome != Outcome::Delivered) {
        if (attempt.outcome == Outcome::Rejected && isAboutTheMessage(reply))
            attempt.sign = Attempt::Sign::Refusal;
        else if (isSilence(reply) && (reply.code != 0 || !reply.retryAfter))
            attempt.sign = Attempt::Sign::Silence;
    }
    attempt.code = reply.code;
    attempt.error = storableText(m_redactor.redact(attempt.error), maxStoredReplyBytes);
    attempt.reply = storableText(m_redactor.redact(reply.body), maxStoredReplyBytes);
    return attempt;
}

} // namespace signalbox
