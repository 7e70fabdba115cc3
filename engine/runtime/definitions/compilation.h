#pragma once

#include "signalbox/workflows/check_template.h"
#include "signalbox/workflows/known_names.h"

namespace signalbox {

/// What is known while a definitions file is checked, and what comes of it.
struct Compilation {
    KnownNames known;
    /// The argument of signalbox.apply_definitions.
    Json compiled = Json::object();
    /// The argument of signalbox.apply_table_triggers.
    Json tableTriggers = Json::object();
};

/// Checks all entries, and notes their mistakes. `compilation.known` begins with what is known from elsewhere.
void compileDefinitions(YamlNode& document, Compilation& compilation);

/// Checks the templates of a channel's settings for the events of these names, or for any.
void checkChannelTemplates(YamlNode& channel, const Json& eventNames, const KnownNames& known);

Json compileEventNode(YamlNode& event);
Json compileRouteNode(YamlNode& route, YamlNode& document, const Compilation& compilation);
Json compileWorkflowNode(YamlNode& workflow, Compilation& compilation);
Json compileScheduleNode(YamlNode& schedule, const Compilation& compilation);
/// The checked `by` of a map. Empty if it has none.
std::string groupingOf(YamlNode& terms, const ScopeShape& scope);

/// Adds the `event` and `filter` of a route or a workflow.
void compileTrigger(YamlNode& listener, const KnownNames& known, Json& compiled);

} // namespace signalbox
