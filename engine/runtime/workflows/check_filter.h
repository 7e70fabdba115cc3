#pragma once

#include "signalbox/yaml/yaml_node.h"

namespace signalbox {

/// Complains of what signalbox.field_predicate would refuse in the entries of one field of a filter, so that no
/// database is needed to hear of it. A value with a placeholder passes. `types` are the field's.
void checkFilterField(YamlNode& field, const Json& types);

} // namespace signalbox
