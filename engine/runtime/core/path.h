#pragma once

#include "signalbox/core/json.h"

namespace signalbox {

/// The keys of a path such as labels."service.name", where quotes keep a key with a dot together.
/// As signalbox.path_keys.
std::vector<std::string> splitPath(std::string_view path);
std::string joinPath(const std::vector<std::string>& keys);
/// The keys of a field such as items[].sku as a list, with null for each element of a list. As signalbox.field_keys.
Json keysOfField(std::string_view field);

/// The value at a path such as "event.payload.items.0.sku", or null.
const Json* valueAtPath(const Json& scope, std::string_view path);

/// For a path that finds nothing: the spelling that does, if it has only left a key with a dot unquoted. Or empty.
std::string pathWithQuotes(const Json& scope, std::string_view path);

} // namespace signalbox
