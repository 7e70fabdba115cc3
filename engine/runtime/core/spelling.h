#pragma once

#include <optional>
#include <string>
#include <vector>

namespace signalbox {

/// The one of `valid` that `name` may be a slip of the hand for, or the beginning of.
std::optional<std::string> closestName(std::string_view name, const std::vector<std::string>& valid);

} // namespace signalbox
