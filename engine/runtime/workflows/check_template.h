#pragma once

#include "signalbox/yaml/yaml_node.h"

namespace signalbox {

/// What a template will be filled in from.
struct ScopeShape {
    /// A map lists all keys there can be, a text all values, with spaces between, and null stands for anything.
    Json names;
    /// Event name → {schema}, for the payloads that `eventShape` has been told of.
    const Json* events = nullptr;
};

/// Complains of a template that is malformed or uses a path that cannot exist, and warns of one that an event's schema
/// does not list.
void checkTemplate(const YamlNode& node, const ScopeShape& scope);
/// For a template that the database fills in to group things, such as `by`: it has placeholders and nothing else.
void checkKeyTemplate(YamlNode& node, const ScopeShape& scope);
void checkScopePath(const YamlNode& node, const std::string& path, const ScopeShape& scope);

/// The shape of an event that has one of these names, or any.
Json eventShape(const Json& names = {});

} // namespace signalbox
