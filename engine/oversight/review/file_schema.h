#pragma once

#include "signalbox/core/json.h"

namespace signalbox {

/// The JSON Schema (draft 7) of a definitions file. It knows every key, but not which values go together.
const Json& definitionsSchema();
/// That of a scenario.
Json scenarioSchema();

/// The keys that it allows at a path of keys, where a list's item is "-". `kind` is that of a channel or a source, if
/// known.
std::vector<std::string> keysAllowedAt(const std::vector<std::string>& path, const std::string& kind = {});
/// The values, where they are few.
std::vector<std::string> valuesAllowedAt(const std::vector<std::string>& path);

} // namespace signalbox
