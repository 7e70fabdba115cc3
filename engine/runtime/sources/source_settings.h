#pragma once

#include "signalbox/core/json.h"

namespace signalbox {

/// Checks one entry of `sources:` and returns what `signalbox.sources.settings` stores for it:
/// {"kind": …, "secrets": [references]} and the rest. `secret` is one reference, or a list of them during a rotation.
/// Throws InvalidInput whose field is the key at fault.
Json compileSource(const Json& source);

} // namespace signalbox
