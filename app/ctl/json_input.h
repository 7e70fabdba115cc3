#pragma once

#include "signalbox/core/json.h"

#include <optional>

namespace signalbox::ctl {

/// {} if there is none, and standard input for "-". Throws InvalidInput.
Json payloadArgument(const std::optional<std::string>& argument);
/// Null if there is none.
Json metadataArgument(const std::optional<std::string>& argument);

} // namespace signalbox::ctl
