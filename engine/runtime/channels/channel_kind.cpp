#include "signalbox/channels/channel_kind.h"

#include "signalbox/channels/evidence_settings.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <algorithm>
#include <cmath>

namespace signalbox {
#define SIGNALBOX_CHANNEL_KIND(make)                                                                                   \
    extern std::unique_ptr<ChannelKind> make();                                                                        \
    kinds.push_back(make())

static std::vector<std::unique_ptr<ChannelKind>> makeChannelKinds() {
    std::vector<std::unique_ptr<ChannelKind>> kinds;
    SIGNALBOX_CHANNEL_KIND(makeWebhookKind);
    SIGNALBOX_CHANNEL_KIND(makeSlackKind);
    SIGNALBOX_CHANNEL_KIND(makeDiscordKind);
    SIGNALBOX_CHANNEL_KIND(makeTelegramKind);
    SIGNALBOX_CHANNEL_KIND(makeEmailKind);
    SIGNALBOX_CHANNEL_KIND(makeInAppKind);
    SIGNALBOX_CHANNEL_KIND(makeWebsocketKind);
    return kinds;
}

const std::vector<std::unique_ptr<ChannelKind>>& channelKinds() {
    static const auto kinds = makeChannelKinds();
    return kinds;
}

const ChannelKind& channelKindNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const auto& kind : channelKinds()) {
        if (names.emplace_back(kind->describe().name) == name)
            return *kind;
    }
    throw InvalidInput("there is no channel kind " + inQuotes(name) + suggestion(name, names), "kind");
}

std::vector<std::string> ChannelKind::readableHeaders(const Json& settings) const {
    std::vector<std::string> lines;
    for (const auto& [name, value] : settings["headers"].members())
        lines.push_back(name + ": " + value.text());
    return lines;
}

ChannelKindDescription fullDescription(const ChannelKind& kind) {
    using Type = SettingDescription::Type;
    ChannelKindDescription description = kind.describe();
    if (kind.transport() != Transport::Database)
        description.settings.insert(
            description.settings.end(),
            {{"headers", Type::Map, false, "Extra headers. A value may contain secrets and placeholders.",
              "{X-Team: billing}", Landing::Line},
             {"status_codes", Type::Map, false,
              "Status codes that mean something else here: delivered, not_sent, rejected or unclear.",
              "{409: delivered, 5xx: not_sent}"},
             {"ca_file", Type::Text, false, "A PEM file to trust in place of the system's authorities.",
              "/etc/signalbox/ca.pem"},
             {"client_certificate", Type::Map, false,
              "PEM files to show the receiver. It also takes the key's password.",
              "{certificate: /etc/signalbox/c.pem, key: /etc/signalbox/k.pem}"}});
    if (kind.showsAnId())
        std::ranges::copy(evidenceSettings(), std::back_inserter(description.settings));
    return description;
}

std::vector<std::string> settingItems(const Json& value) {
    std::vector<std::string> items;
    if (value.isString())
        items.push_back(value.text());
    for (const Json& item : value.items())
        items.push_back(item.text());
    return items;
}

Json replyJson(const Reply& reply) {
    try {
        return Json::parse(reply.body);
    } catch (const InvalidInput&) {
        return {};
    }
}

std::optional<Duration> secondsToWait(const Json& value) {
    if (!value.isNumber() || value.text().size() > 30 || value.text().find_first_of("eE") != std::string::npos)
        return std::nullopt;
    return Duration(std::llround(std::ceil(std::clamp(value.asDouble(), 0.0, 1e9) * 1000)));
}

} // namespace signalbox
