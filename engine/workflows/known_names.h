#pragma once

#include "signalbox/yaml/yaml_node.h"

namespace signalbox {

/// Whether a name is `pattern`, or begins as one with a trailing * does. As signalbox.name_fits.
bool nameFits(std::string_view pattern, std::string_view name);

/// The text of a name that is taken as it stands. Throws LineError for a wildcard or a placeholder.
const std::string& exactName(YamlNode& name);

/// What a route or a workflow listens to: a name, a pattern, or a list of them. Throws LineError.
std::vector<std::string> eventPatterns(YamlNode& event);

/// The events and channels that routes and workflows may refer to.
struct KnownNames {
    /// Event name → {fields, schema}: the file's events, and those that programs or the engine define.
    Json events = Json::object();
    /// Channel name → {kind, settings}.
    Json channels = Json::object();

    /// Checks a filter's field names, and reads unquoted values as text where the field is text.
    /// Types and operators are the database's to judge.
    Json filterFor(const std::string& event, YamlNode* filter) const;
    /// The filterable fields of a name, or of a pattern those on which its events agree. As signalbox.fields_of.
    Json fieldsOf(const std::string& event) const;
    const std::string& channelNamed(YamlNode& name) const;
};

} // namespace signalbox
