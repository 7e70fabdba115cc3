#include "signalbox/channels/channel.h"

#include "signalbox/channels/setting_checks.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <unistd.h>

namespace signalbox {
namespace {

constexpr std::size_t maxStoredReplyBytes = 2048;

Json withSecrets(const Json& value, Redactor& redactor) {
    if (value.isString())
        return expandSecrets(value.text(), &redactor);
    Json expanded = value.isArray() ? Json::array() : value;
    for (const Json& item : value.items())
        expanded.push(withSecrets(item, redactor));
    for (const Json::Member& member : value.members())
        expanded.set(member.key, withSecrets(member.value, redactor));
    return expanded;
}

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

} // namespace

Channel::Channel(std::string_view kind, const Json& settings)
    : m_kind(&channelKindNamed(kind)), m_settings(withSecrets(forSending(settings), m_redactor)),
      m_lease(parseDuration(settings.at("lease").text())), m_timeout(parseDuration(settings.at("timeout").text())),
      m_urlIsSecret(containsSecretReference(settings["url"].text())) {
    checkDestination(*m_kind, m_settings);
    if (const auto url = parseUrl(m_settings["url"].text()))
        m_isOnLoopback = url->isLoopback();
    if (const Json* caFile = m_settings.find("ca_file"); caFile && access(caFile->text().c_str(), R_OK) != 0)
        throw InvalidInput("the ca_file " + settings["ca_file"].text() + " cannot be read", "ca_file");
}

Request Channel::request(const Message& message) const {
    Request request = m_kind->request(m_settings, message);
    if (transport() == Transport::Http) {
        for (const Json::Member& header : m_settings["headers"].members())
            request.headers.push_back(header.key + ": " + header.value.text());
    }
    request.timeout = m_timeout;
    request.caFile = m_settings["ca_file"].text();
    request.bypassProxy = m_isOnLoopback;
    request.urlIsSecret = m_urlIsSecret;
    return request;
}

Attempt Channel::judge(const Reply& reply) const {
    if (reply.leaseRanOut)
        return {Outcome::NotSent, "the lease ran out before the request began", Attempt::Sign::Local};
    Attempt attempt = m_kind->judge(reply);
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
