#pragma once

#include "signalbox/workflows/known_names.h"

namespace signalbox {

/// What is known while a definitions file is checked, and what comes of it.
struct Compilation {
    KnownNames known;
    /// The argument of signalbox.apply_definitions.
    Json compiled = Json::object();
    /// The argument of signalbox.apply_table_triggers.
    Json tableTriggers = Json::object();
    std::vector<LineError> warnings;
};

/// Checks a whole file. `outsideEvents` starts `known.events`. Throws LineError.
Compilation compileDefinitions(YamlNode& document, Json outsideEvents);

Json compileEventNode(YamlNode& event);
Json compileRouteNode(YamlNode& route, const Compilation& compilation);
Json compileWorkflowNode(YamlNode& workflow, Compilation& compilation);
Json compileScheduleNode(YamlNode& schedule, const Compilation& compilation);
/// Adds the `event` and `filter` of a route or a workflow.
void compileTrigger(YamlNode& listener, const KnownNames& known, Json& compiled);

} // namespace signalbox
