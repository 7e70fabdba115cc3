#pragma once

#include "signalbox/definitions/compilation.h"

namespace signalbox {

/// Notes what is allowed, but is more often a mistake than meant.
void addWarnings(YamlNode& document, const Compilation& compilation);

} // namespace signalbox
