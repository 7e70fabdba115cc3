#include "signalbox/channels/credentials.h"

#include "signalbox/channels/setting_checks.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/hashes.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/database/address.h"

#include <unistd.h>

#include <filesystem>

namespace signalbox {
namespace {

std::string basicAuthorization(const std::string& user, const std::string& password) {
    return "Authorization: Basic " + toBase64(user + ':' + password);
}

/// The client credentials grant of RFC 6749, section 4.4.
Request tokenRequestFor(const Json& oauth2, const Request& needy) {
    Json form{{"grant_type", "client_credentials"}, {"scope", oauth2["scope"]}, {"audience", oauth2["audience"]}};
    Request request{oauth2["token_url"].text(), {}, {"Accept: application/json"}};
    if (oauth2["auth"].text() == "body") {
        form.set("client_id", oauth2["client_id"]);
        form.set("client_secret", oauth2["client_secret"]);
    } else {
        request.headers.push_back(basicAuthorization(percentEncoded(oauth2["client_id"].text()),
                                                     percentEncoded(oauth2["client_secret"].text())));
    }
    request.body = formEncoded(form);
    request.contentType = formMediaType;
    request.timeout = needy.timeout;
    request.caFile = needy.caFile;
    request.certificate = needy.certificate;
    request.bypassProxy = parseUrl(request.url).value_or(UrlParts()).isLoopback();
    return request;
}

} // namespace

Json compileOauth2(const Json& written) {
    Json oauth2 = mapWithDefaults("oauth2", written,
                                  {{"token_url", {}},
                                   {"client_id", {}},
                                   {"client_secret", {}},
                                   {"scope", ""},
                                   {"audience", ""},
                                   {"auth", "basic"}});
    requireSecretReference(oauth2["client_secret"].text(), "client_secret");
    if (const std::string& auth = oauth2["auth"].text(); auth != "basic" && auth != "body")
        throw InvalidInput("auth cannot be " + inQuotes(auth) + suggestion(auth, {"basic", "body"}));
    const std::string& url = oauth2["token_url"].text();
    const UrlParts parts = parseUrl(url).value_or(UrlParts());
    if (!containsSecretReference(url) && ((parts.scheme != "https" && parts.scheme != "http") || parts.hasPassword))
        throw InvalidInput("token_url must be a whole URL that begins with https:// or http://, without a password");
    return oauth2;
}

Json compileClientCertificate(const Json& written) {
    Json certificate =
        mapWithDefaults("client_certificate", written, {{"certificate", {}}, {"key", ""}, {"password", ""}});
    for (const char* file : {"certificate", "key"}) {
        if (certificate[file].text().starts_with("${file:"))
            throw InvalidInput(std::string(file) + " is the path of a PEM file: write it without ${file:…}");
    }
    if (const Json* password = certificate.find("password"))
        requireSecretReference(password->text(), "password");
    return certificate;
}

void refuseWorkersOwnSecrets(const Json& settings) {
    const auto refuse = [](std::string_view reference) {
        const std::size_t start = reference.find(':') + 1;
        const std::string_view name = reference.substr(start, reference.size() - start - 1);
        // Under /proc a process reads its own environment and command line.
        if (reference.starts_with("${file:")
                ? std::filesystem::path(name).lexically_normal().string().starts_with("/proc/")
                : name == "SIGNALBOX_HTTP_TOKEN" || isConnectionVariable(name))
            throw InvalidInput(std::string(reference) +
                               " holds the worker's own connection or token, which is never a channel's secret");
        return std::string();
    };
    mapStrings(settings, [&](const std::string& text) { return replaceSecrets(text, refuse); });
}

void requireReadableFiles(const Json& settings) {
    const auto require = [](const std::string& name, const Json& path) {
        if (!path.isNull() && access(path.text().c_str(), R_OK) != 0)
            throw InvalidInput("the " + name + ' ' + path.text() + " cannot be read", name);
    };
    require("ca_file", settings["ca_file"]);
    require("client certificate", settings["client_certificate"]["certificate"]);
    require("client certificate's key", settings["client_certificate"]["key"]);
}

void addCredentials(const Json& settings, Request& request) {
    if (const Json* given = settings.find("client_certificate"))
        request.certificate = {(*given)["certificate"].text(), (*given)["key"].text(), (*given)["password"].text()};
    if (request.mail)
        return;
    if (const Json* user = settings.find("username"))
        request.headers.push_back(basicAuthorization(user->text(), settings["password"].text()));
    if (const Json* oauth2 = settings.find("oauth2"))
        request.tokenRequest = std::make_shared<const Request>(tokenRequestFor(*oauth2, request));
}

} // namespace signalbox
