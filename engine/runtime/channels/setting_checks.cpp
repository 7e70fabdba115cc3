#include "signalbox/channels/setting_checks.h"

#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

#include <algorithm>
#include <array>

namespace signalbox {
namespace {

bool hasControlCharacter(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char letter) { return letter < 0x20 || letter == 0x7F; });
}

std::string settingText(const std::string& name, const Json& value) {
    if (value.isArray() || value.isObject() || value.text().empty())
        throw InvalidInput(name + " must be text that is not empty");
    if (hasControlCharacter(value.text()))
        throw InvalidInput(name + " must not contain a line break or another control character");
    containsSecretReference(value.text());
    return value.text();
}

void checkUrlSetting(const std::string& url, Transport transport) {
    const std::string plain = transport == Transport::Smtp ? "smtp" : "http";
    const auto parts = parseUrl(url);
    if (!parts || (parts->scheme != plain && parts->scheme != plain + 's'))
        throw InvalidInput("url must be a whole URL that begins with " + plain + "s:// or " + plain + "://", "url");
}

void requireFixedHost(const std::string& beforePlaceholder) {
    const auto host = beforePlaceholder.find("://");
    if (host == std::string::npos || beforePlaceholder.find_first_of("/?", host + 3) == std::string::npos ||
        beforePlaceholder.find('#') != std::string::npos)
        throw InvalidInput("a placeholder in url must stand in its path or query, after a fixed host and a /", "url");
}

void checkHeaderName(const std::string& name) {
    // Those that frame the request, make libcurl send it twice, or are the engine's own.
    constexpr std::array<std::string_view, 16> reserved{"content-length",
                                                        "transfer-encoding",
                                                        "connection",
                                                        "expect",
                                                        "upgrade",
                                                        "webhook-id",
                                                        "webhook-timestamp",
                                                        "webhook-signature",
                                                        "content-type",
                                                        "content-transfer-encoding",
                                                        "mime-version",
                                                        "message-id",
                                                        "from",
                                                        "to",
                                                        "subject",
                                                        "date"};
    const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '-' || letter == '_'; };
    if (name.empty() || !std::ranges::all_of(name, fits))
        throw InvalidInput("the header name " + inQuotes(name) + " may only have letters, digits, - and _", "headers");
    if (std::ranges::find(reserved, lowerCase(name)) != reserved.end())
        throw InvalidInput("the header " + name + " is set by Signalbox and cannot be replaced", "headers");
}

} // namespace

Json typedSetting(const SettingDescription& setting, const Json& value) {
    using Type = SettingDescription::Type;
    const std::string& name = setting.name;
    Json typed = Json::array();
    switch (setting.type) {
    case Type::Text:
        return settingText(name, value);
    case Type::Secret:
        for (const Json& item : value.isArray() ? value.items() : std::vector<Json>(1, value))
            requireSecretReference(item.text(), name);
        return value;
    case Type::List:
        for (const Json& item : value.isArray() ? value.items() : std::vector<Json>(1, value))
            typed.push(settingText("each item of " + name, item));
        return typed;
    case Type::Number:
        if (value.text().empty() || value.text().size() > 9 ||
            value.text().find_first_not_of("0123456789") != std::string::npos)
            throw InvalidInput(name + " must be a whole number, such as " + setting.example);
        return std::stoi(value.text());
    case Type::Boolean:
        if (value.text() != "true" && value.text() != "false")
            throw InvalidInput(name + " must be true or false");
        return value.text() == "true";
    case Type::Duration:
        return formatDuration(parseDuration(settingText(name, value)));
    case Type::Structure:
        if (value.isNull())
            throw InvalidInput(name + " is empty: write a map such as " + setting.example +
                               ", and put a lone placeholder in quotes");
        return mapStrings(value, [](const std::string& text) {
            containsSecretReference(text);
            return text;
        });
    case Type::Map:
        if (!value.isObject())
            throw InvalidInput(name + " must be a map, such as " + setting.example);
        typed = Json::object();
        for (const Json::Member& member : value.members())
            typed.set(member.key, settingText(inQuotes(member.key) + " in " + name, member.value));
    }
    return typed;
}

Json mapWithDefaults(const std::string& name, const Json& written, Json settings) {
    for (const auto& [key, value] : written.members()) {
        if (!settings.find(key))
            throw InvalidInput(name + " has no setting " + inQuotes(key) + suggestion(key, settings.keys()));
        settings.set(key, value);
    }
    for (const auto& [key, value] : settings.members()) {
        if (value.isNull())
            throw InvalidInput(std::string(name).append(" needs ").append(key));
    }
    for (const std::string& key : settings.keys()) {
        if (settings[key] == Json(""))
            settings.erase(key);
    }
    return settings;
}

void checkLogin(const Json& settings) {
    const Json& password = settings["password"];
    if (password.isArray())
        throw InvalidInput("password must be one secret, not a list", "password");
    if (password.isNull() != settings["username"].isNull())
        throw InvalidInput("a login needs both username and password", password.isNull() ? "username" : "password");
}

void checkDestination(const ChannelKind& kind, const Json& settings) {
    for (const Json::Member& setting : settings.members()) {
        if (setting.key != "body" && std::ranges::any_of(settingItems(setting.value), hasControlCharacter))
            throw InvalidInput(setting.key + " contains a line break or another control character", setting.key);
    }
    for (const Json::Member& header : settings["headers"].members()) {
        const std::string name = lowerCase(header.key);
        if (name != "content-type" || !settings.find("body"))
            checkHeaderName(header.key);
        if (name == "host" && hasPlaceholder(header.value))
            throw InvalidInput("the header Host takes no placeholder: an event must not choose where it is sent",
                               "headers");
        if (hasControlCharacter(header.value.text()))
            throw InvalidInput("the header " + header.key + " contains a line break or another control character",
                               "headers");
    }
    if (const Json* url = settings.find("url")) {
        const auto placeholder = url->text().find("{{");
        const std::string fixed = url->text().substr(0, placeholder);
        if (fixed.find("${") == std::string::npos) {
            if (placeholder != std::string::npos)
                requireFixedHost(fixed);
            checkUrlSetting(fixed, kind.transport());
        }
    }
    kind.check(settings);
}

} // namespace signalbox
