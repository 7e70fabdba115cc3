#pragma once

#include "signalbox/channels/channel_kind.h"

namespace signalbox {

/// The value as it is stored, if it has the setting's type. Throws InvalidInput.
Json typedSetting(const SettingDescription& setting, const Json& value);

/// The map `written`, which may have only the keys of `settings`. There, null marks one that it must have, and ""
/// one that has no default. Throws InvalidInput.
Json mapWithDefaults(const std::string& name, const Json& written, Json settings);

/// Throws InvalidInput unless there is one `username` with one `password`, or neither.
void checkLogin(const Json& settings);

/// Checks what must hold for a channel's URL, headers and own settings. `apply` checks what is written out, and a
/// worker checks again once the secrets are filled in. No message repeats a value.
void checkDestination(const ChannelKind& kind, const Json& settings);

} // namespace signalbox
