#pragma once

#include "signalbox/yaml/yaml_node.h"

namespace signalbox {

/// These complain of what looks as if it were filled in, and would be sent or compared as it stands.

/// `place` says where, as in "a route's filter".
void refusePlaceholders(const YamlNode& node, const std::string& place);
void refusePlaceholdersInKeys(const YamlNode& node);
/// Outside the settings of channels and sources.
void refuseSecrets(const YamlNode& node);

} // namespace signalbox
