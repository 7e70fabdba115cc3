#include "signalbox/channels/verification.h"

#include "signalbox/channels/credentials.h"
#include "signalbox/channels/evidence_settings.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

namespace signalbox {

Verification::Verification(const Json& settings) {
    refuseWorkersOwnSecrets(settings);
    const std::string& url = settings["verify"]["url"].text();
    m_request.method = "GET";
    m_request.url = expandSecrets(url, &m_redactor);
    m_request.urlIsSecret = containsSecretReference(url);
    m_request.timeout = parseDuration(settings["timeout"].text());
    m_request.caFile = expandSecrets(settings["ca_file"].text());

    const auto asked = parseUrl(question("id").url);
    if (!asked)
        throw InvalidInput("its url is not a whole URL");
    m_request.bypassProxy = asked->isLoopback();

    // The channel's headers hold its credentials, which are for its own host.
    const auto own = parseUrl(expandSecrets(settings["url"].text().substr(0, settings["url"].text().find("{{"))));
    if (!own || own->scheme != asked->scheme || own->host != asked->host)
        return;
    Json credentials = Json::object();
    for (const char* name : {"client_certificate", "oauth2", "username", "password"}) {
        if (const Json* setting = settings.find(name))
            credentials.set(name, withSecrets(*setting, m_redactor));
    }
    addCredentials(credentials, m_request);
    for (const auto& [name, value] : settings["headers"].members()) {
        if (hasPlaceholder(value) || lowerCase(name) == "content-type")
            continue;
        m_request.headers.push_back(name + ": " + expandSecrets(value.text(), &m_redactor));
        if (m_request.headers.back().find_first_of("\r\n") != std::string::npos)
            throw InvalidInput("the header " + name + " contains a line break");
    }
}

Request Verification::question(const std::string& deliveryId) const {
    Request request = m_request;
    for (std::size_t at = 0; (at = request.url.find(deliveryIdPlaceholder, at)) != std::string::npos;)
        request.url.replace(at, deliveryIdPlaceholder.size(), deliveryId);
    return request;
}

std::string Verification::describe(const Reply& reply) const {
    const std::string text =
        reply.code == 0 ? "gave no answer: " + reply.error.substr(0, reply.error.rfind(';'))
                        : "answered " + std::to_string(reply.code) + (reply.body.empty() ? "" : ": " + reply.body);
    return storableText(m_redactor.redact(text), 300);
}

} // namespace signalbox
