#include "signalbox/channels/setting_templates.h"

#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

#include <algorithm>

namespace signalbox {
namespace {

/// No key of an event and no template can hold a NUL, so neither can reach or hide a secret's placeholder.
constexpr char secretMark = '\0';
constexpr std::size_t longestUrlOrHeader = 8192;

std::string withinLimit(std::string text, const std::string& name) {
    if (text.size() > longestUrlOrHeader)
        throw TooLarge("the event's values make " + name + " too long: the limit is 8 KiB");
    return text;
}

std::string filledUrl(const std::string& source, const Json& scope) {
    // In a path these values would not name a thing, but its parent or its whole collection.
    constexpr char misleads = '\x01';
    std::string culprit;
    std::string url = renderText(source, scope, [&](std::string_view path, const std::string& value) {
        if (path.starts_with(secretMark))
            return value;
        if (value.size() > 2 || value.find_first_not_of('.') != std::string::npos)
            return percentEncoded(value);
        culprit = culprit.empty() ? "{{" + std::string(path) + "}} is " + inQuotes(value) : culprit;
        return misleads + value;
    });
    if (url.find(misleads) < url.find('?'))
        throw InvalidInput(culprit + ", which would change the path of the url");
    std::erase(url, misleads);
    return withinLimit(std::move(url), "the url");
}

std::string onOneLine(std::string_view /*path*/, std::string value) {
    std::ranges::replace_if(
        value, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
    return value;
}

} // namespace

SettingTemplates::SettingTemplates(const ChannelKind& kind, const Json& stored,
                                   const std::function<std::string(std::string_view)>& secret) {
    const auto placeholderFor = [&](std::string_view reference) {
        const std::string name = secretMark + std::to_string(m_secrets.members().size());
        m_secrets.set(name, secret(reference));
        return "{{" + name + "}}";
    };
    for (const SettingDescription& setting : fullDescription(kind).settings) {
        const Json& value = stored[setting.name];
        if (setting.landing == Landing::None || setting.landing == Landing::ByOthers || !hasPlaceholder(value))
            continue;
        m_templates.push_back({setting.name, setting.landing, mapStrings(value, [&](const std::string& text) {
                                   return replaceSecrets(text, placeholderFor);
                               })});
    }
}

bool SettingTemplates::has(std::string_view name) const {
    return std::ranges::count(m_templates, name, &Template::name) > 0;
}

Json SettingTemplates::filledInto(Json settings, const Message& message) const {
    if (isEmpty())
        return settings;
    Json scope = message.scope();
    for (const auto& [name, value] : m_secrets.members())
        scope.set(name, value);
    for (const Template& setting : m_templates) {
        const auto asLine = [&](const std::string& source) {
            return withinLimit(renderText(source, scope, onOneLine), "one of " + inQuotes(setting.name));
        };
        settings.set(setting.name, setting.landing == Landing::Url    ? Json(filledUrl(setting.source.text(), scope))
                                   : setting.landing == Landing::Line ? mapStrings(setting.source, asLine)
                                                                      : renderValue(setting.source, scope));
    }
    return settings;
}

} // namespace signalbox
