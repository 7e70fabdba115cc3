#pragma once

#include "signalbox/core/path.h"

#include <functional>
#include <optional>

namespace signalbox {

/// Writes a placeholder's value for the place where it lands.
using ValueEscape = std::function<std::string(std::string_view path, const std::string& value)>;

/// Fills in a Mustache template as plain text: nothing is escaped but by `escape`, and numbers keep their digits.
/// Throws InvalidInput if a placeholder has no value or is null. A section may test one that has none.
std::string renderText(std::string_view source, const Json& scope, const ValueEscape& escape = {});

/// Fills in every string inside `source`. A string that is one placeholder becomes its value, with its type.
Json renderValue(const Json& source, const Json& scope);

/// The path, if `source` is one placeholder and nothing else.
std::optional<std::string> lonePlaceholder(std::string_view source);

/// `value` with each of its strings replaced by what `change` makes of it.
Json mapStrings(const Json& value, const std::function<Json(const std::string&)>& change);

/// Whether any string or key inside `value` has a placeholder.
bool hasPlaceholder(const Json& value);

/// The paths that a template uses outside of sections. Throws InvalidInput if it is malformed.
std::vector<std::string> templatePaths(std::string_view source);

} // namespace signalbox
