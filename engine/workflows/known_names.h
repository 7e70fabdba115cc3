#pragma once

#include "signalbox/yaml/yaml_node.h"

namespace signalbox {

/// The events and channels that routes and workflows may refer to.
struct KnownNames {
    /// Event name → {fields, schema}: the file's events, and those that programs or the engine define.
    Json events = Json::object();
    std::vector<std::string> channels;
    /// Of the events that name none.

    /// Checks a filter's field names, and reads unquoted values as text where the field is text.
    /// Types and operators are the database's to judge.
    Json filterFor(const std::string& event, YamlNode* filter) const;
    const std::string& channelNamed(YamlNode& name) const;
};

} // namespace signalbox
