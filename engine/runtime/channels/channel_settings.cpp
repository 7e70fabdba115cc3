#include "signalbox/channels/channel_settings.h"

#include "signalbox/channels/credentials.h"
#include "signalbox/channels/evidence_settings.h"
#include "signalbox/channels/setting_checks.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/rate.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

#include <algorithm>

namespace signalbox {
namespace {

using SettingType = SettingDescription::Type;

Json commonDefaults() {
    return {{"timeout", "10s"},
            {"lease", "30s"},
            {"concurrency", 8},
            {"rate_limit", "none"},
            {"retry", Json::array({"1s", "5s", "30s", "2m", "10m", "30m", "1h", "2h", "4h", "8h"})},
            {"idempotent", false},
            {"idempotent_for", "24h"},
            {"pause_after", 5},
            {"probe_interval", "10s"}};
}

void requireDurationWithin(const std::string& name, const Json& value, const char* least, const char* most) {
    const Duration duration = parseDuration(value.text());
    if (duration < parseDuration(least) || duration > parseDuration(most))
        throw InvalidInput(name + " must be between " + least + " and " + most);
}

/// "20/m" becomes "20/1m", which SQL reads as a count and an interval.
std::string canonicalRate(const std::string& rate) {
    if (rate == "none")
        return rate;
    const auto [count, period] = parseRate(rate, "rate_limit, unless it is none,");
    return std::to_string(count) + '/' + formatDuration(period);
}

void checkStatusCodes(const Json& codes) {
    for (const Json::Member& entry : codes.members()) {
        const std::string& code = entry.key;
        if (code.size() != 3 || code[0] < '2' || code[0] > '5' ||
            (!code.ends_with("xx") && code.find_first_not_of("0123456789") != std::string::npos))
            throw InvalidInput(inQuotes(code) + " is neither a status code from 200 to 599 nor a class such as 5xx");
        if (!outcomeNamed(entry.value.text()))
            throw InvalidInput(inQuotes(entry.value.text()) + " is no outcome" +
                               suggestion(entry.value.text(), {"delivered", "not_sent", "rejected", "unclear"}));
    }
}

void refuseWrittenOutUrl(const ChannelKind& kind, const std::string& url) {
    // What stands before the first reference, with a host in case that is the reference.
    const std::string writtenOut = url.substr(0, std::min(url.find("${"), url.find("{{")));
    const auto parts = parseUrl(writtenOut.ends_with('@') ? writtenOut + "host" : writtenOut);
    if (parts && parts->hasPassword)
        throw InvalidInput("url contains a password: write that part, or all of it, as ${env:NAME} or ${file:PATH}",
                           "url");
    if (parts && kind.urlIsSecret() && writtenOut == url && !parts->isLoopback())
        throw InvalidInput("this url is a secret: write it as ${env:NAME} or ${file:PATH}", "url");
}

void refuseWrittenOutHeaders(const Json& value) {
    for (const Json::Member& header : value.members()) {
        if (lowerCase(header.key).ends_with("authorization") && !containsSecretReference(header.value.text()))
            throw InvalidInput("the header " + header.key + " holds a secret: write it as in Bearer ${env:NAME}");
    }
}

Json compileSetting(const SettingDescription& setting, const Json& written) {
    const std::string& name = setting.name;
    Json value = typedSetting(setting, written);
    if (setting.landing == Landing::None && hasPlaceholder(value))
        throw InvalidInput(name + " takes no placeholder here: its braces would be used as they stand");
    refuseWorkersOwnSecrets(value);
    if (name == "headers")
        refuseWrittenOutHeaders(value);
    if (name == "timeout" || name == "probe_interval") {
        requireDurationWithin(name, value, "10ms", "1h");
    } else if (name == "idempotent_for" || name == "expires") {
        requireDurationWithin(name, value, "1s", "3650d");
    } else if (name == "lease") {
        requireDurationWithin(name, value, "500ms", "1d");
    } else if (name == "concurrency" && (value.asInt() < 1 || value.asInt() > 500)) {
        throw InvalidInput("concurrency must be between 1 and 500");
    } else if (name == "max_message" && (value.asInt() < 10 || value.asInt() > 1'000'000)) {
        throw InvalidInput("max_message must be between 10 and 1000000");
    } else if (name == "rate_limit") {
        value = canonicalRate(value.text());
    } else if (name == "verify") {
        value = compileVerify(value);
    } else if (name == "receipt") {
        value = compileReceipt(value);
    } else if (name == "oauth2") {
        value = compileOauth2(value);
    } else if (name == "client_certificate") {
        value = compileClientCertificate(value);
    } else if (name == "status_codes") {
        checkStatusCodes(value);
    } else if (name == "retry") {
        if (value.items().size() > 100)
            throw InvalidInput("retry is too long: the limit is 100 delays");
        for (const Json& delay : value.items())
            requireDurationWithin("each delay of retry", delay, "0ms", "30d");
        value = mapStrings(value, [](const std::string& delay) { return formatDuration(parseDuration(delay)); });
    }
    return value;
}

} // namespace

std::vector<ChannelKindDescription> channelKindDescriptions() {
    std::vector<ChannelKindDescription> descriptions;
    for (const auto& kind : channelKinds())
        descriptions.push_back(fullDescription(*kind));
    return descriptions;
}

std::vector<SettingDescription> commonChannelSettings() {
    return {
        {"timeout", SettingType::Duration, false, "How long one attempt may take.", "10s"},
        {"lease", SettingType::Duration, false, "How long after a worker's death its sends are settled.", "30s"},
        {"concurrency", SettingType::Number, false, "How many sends one worker has under way at once.", "8"},
        {"rate_limit", SettingType::Text, false, "The most sends per period, across all workers, or none.", "20/m"},
        {"retry", SettingType::List, false, "The delays between attempts that were not sent.", "[5s, 1m, 1h]"},
        {"idempotent", SettingType::Boolean, false,
         "The receiver drops repeats by id, so unclear attempts are retried.", "true"},
        {"idempotent_for", SettingType::Duration, false,
         "How long the receiver remembers an id. Later, a person decides.", "24h"},
        {"pause_after", SettingType::Number, false, "How many bad attempts in a row pause the channel. 0: never.", "5"},
        {"probe_interval", SettingType::Duration, false, "How often it looks for its receiver while it is paused.",
         "10s"},
        {"expires", SettingType::Duration, false, "What is still unsent after this long is discarded.", "1h"},
        {"max_message", SettingType::Number, false, "A message with more characters is cut to fit.", "1024"},
        {"order_by", SettingType::Text, false, "Deliveries with the same key go one at a time, in order.",
         "{{event.payload.orderId}}", Landing::ByOthers}};
}

std::vector<std::string> templateSettingsOf(std::string_view kind) {
    std::vector<std::string> names;
    for (const SettingDescription& setting : fullDescription(channelKindNamed(kind)).settings) {
        if (setting.landing != Landing::None && setting.name != "verify")
            names.push_back(setting.name);
    }
    return names;
}

Json compileChannel(const Json& channel) {
    if (!channel["kind"].isString()) {
        std::vector<std::string> kinds;
        for (const ChannelKindDescription& description : channelKindDescriptions())
            kinds.push_back(description.name);
        throw InvalidInput("a channel needs a kind: one of " + joined(kinds), "kind");
    }
    const ChannelKind& kind = channelKindNamed(channel["kind"].text());
    ChannelKindDescription description = fullDescription(kind);
    std::vector<SettingDescription>& known = description.settings;
    std::ranges::copy(commonChannelSettings(), std::back_inserter(known));

    Json settings = commonDefaults();
    const Json defaults = kind.defaults();
    for (const Json::Member& preset : defaults.members())
        settings.set(preset.key, preset.value);
    for (const Json::Member& entry : channel.members()) {
        if (entry.key == "kind")
            continue;
        const auto setting = std::ranges::find(known, entry.key, &SettingDescription::name);
        if (setting == known.end()) {
            std::vector<std::string> names;
            std::ranges::transform(known, std::back_inserter(names), &SettingDescription::name);
            throw InvalidInput("a channel of kind " + description.name + " has no setting " + inQuotes(entry.key) +
                                   suggestion(entry.key, names),
                               entry.key);
        }
        try {
            settings.set(entry.key, compileSetting(*setting, entry.value));
        } catch (const InvalidInput& error) {
            throw InvalidInput(error.what(), entry.key);
        }
    }
    for (const SettingDescription& setting : known) {
        if (setting.required && settingItems(settings[setting.name]).empty())
            throw InvalidInput("a channel of kind " + description.name + " needs " + setting.name + ", such as " +
                                   setting.example,
                               setting.name);
    }
    if (channel.find("idempotent_for") && !settings["idempotent"].asBool())
        throw InvalidInput("idempotent_for would be ignored without idempotent: true", "idempotent_for");
    refuseWrittenOutUrl(kind, settings["url"].text());
    checkDestination(kind, settings);
    return settings;
}

} // namespace signalbox
