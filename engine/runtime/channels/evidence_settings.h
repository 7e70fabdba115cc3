#pragma once

#include "signalbox/channels/channel_settings.h"

#include <string_view>

namespace signalbox {

/// Where a delivery's id goes in the URL of `verify`.
inline constexpr std::string_view deliveryIdPlaceholder = "{{delivery.id}}";

/// `verify` and `receipt`, which the kinds take whose receivers see a delivery id.
std::vector<SettingDescription> evidenceSettings();

/// These take a map of texts, and return it checked and with its defaults. They throw InvalidInput.
Json compileVerify(const Json& written);
Json compileReceipt(const Json& written);

} // namespace signalbox
