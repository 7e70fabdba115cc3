#pragma once

#include "signalbox/core/json.h"

namespace signalbox {

/// Where the values of a setting's placeholders land, which decides how they are encoded.
enum class Landing {
    /// It takes no placeholder.
    None,
    Url,
    /// A header or an address.
    Line,
    Body,
    /// Its kind, the ledger or `verify` fills it in.
    ByOthers,
};

/// One key of a channel in the definitions file, described for error messages and for forms.
struct SettingDescription {
    enum class Type { Text, Secret, List, Number, Boolean, Duration, Map, Structure };
    std::string name;
    Type type = Type::Text;
    bool required = false;
    std::string help;
    std::string example;
    Landing landing = Landing::None;
};

struct ChannelKindDescription {
    std::string name;
    std::string summary;
    /// The kind's own. Those that every kind takes are in `commonChannelSettings`.
    std::vector<SettingDescription> settings;
};

std::vector<ChannelKindDescription> channelKindDescriptions();
std::vector<SettingDescription> commonChannelSettings();
/// The names of those of a kind's settings that are filled in from each message.
std::vector<std::string> templateSettingsOf(std::string_view kind);

/// Checks one entry of `channels:` (without `renamed_from`) and returns what `signalbox.channels.settings`
/// stores for it. An unquoted scalar arrives as a JSON number or boolean if it reads as one, with its text kept.
/// Throws InvalidInput whose field is the key at fault.
Json compileChannel(const Json& channel);

} // namespace signalbox
