#pragma once

#include "signalbox/yaml/yaml_node.h"

namespace signalbox {

/// Refuses a template that is malformed or uses a path that cannot exist. `scope` has the shape of what it
/// will be filled in from: a map lists all keys there can be, and null stands for anything.
void checkTemplate(const YamlNode& node, const Json& scope);
/// For a template that the database fills in to group things, such as `by`: it has placeholders and nothing else.
void checkKeyTemplate(YamlNode& node, const Json& scope);
void checkScopePath(const YamlNode& node, const std::string& path, const Json& scope);

/// The shape of an event in such a scope.
Json eventShape();

} // namespace signalbox
