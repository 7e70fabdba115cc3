#pragma once

#include "signalbox/core/json.h"

#include <functional>
#include <optional>

namespace signalbox {

/// A schema and all that it refers to or combines: any of them may say what a value is.
using SchemaParts = std::vector<const Json*>;

/// The JSON Pointer of a `$ref`, with its percent escapes read.
std::string pointerOfReference(const std::string& reference);

SchemaParts partsOf(const Json& root);
/// The parts of what `below` finds in each of `parts`.
SchemaParts partsBelow(const Json& root, const SchemaParts& parts,
                       const std::function<const Json*(const Json&)>& below);
std::vector<std::string> propertiesOf(const SchemaParts& parts);

struct UndeclaredKey {
    std::string key;
    /// Those that the schema has in its place.
    std::vector<std::string> declared;
    /// The schema lets no payload have it.
    bool isExcluded = false;
};

/// The first key of a path into a payload that is not among the properties which the schema lists there.
std::optional<UndeclaredKey> undeclaredKey(const Json& root, const std::vector<std::string>& path);

} // namespace signalbox
