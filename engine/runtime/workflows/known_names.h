#pragma once

#include "signalbox/yaml/yaml_node.h"

namespace signalbox {

/// Whether a name is `pattern`, or begins as one with a trailing * does. As signalbox.name_fits.
bool nameFits(std::string_view pattern, std::string_view name);

/// The text of a name that is taken as it stands. Throws LineError for a wildcard or a placeholder.
const std::string& exactName(YamlNode& name);

/// As signalbox.check_name for a "channel", "task" or "queue", and as signalbox.check_emit for an "event".
void checkName(const YamlNode& node, std::string_view kind, const std::string& name);

/// What a route or a workflow listens to: a name, a pattern, or a list of them. Throws LineError.
std::vector<std::string> eventPatterns(YamlNode& event);

/// The events and channels that routes and workflows may refer to.
struct KnownNames {
    /// Event name → {fields, schema}: the file's events, and those that programs or the engine define.
    /// One with a mistake has neither.
    Json events = Json::object();
    /// Channel name → {kind, settings}.
    Json channels = Json::object();

    /// A file could not be read, so a name that is not known may still be right.
    bool isIncomplete = false;

    /// Checks a filter, and reads unquoted values as text where the field is text.
    Json filterFor(const std::string& event, YamlNode* filter) const;
    /// The filterable fields of a name, or of a pattern those on which its events agree. As signalbox.fields_of.
    Json fieldsOf(const std::string& event) const;
    const std::string& channelNamed(YamlNode& name) const;
};

} // namespace signalbox
