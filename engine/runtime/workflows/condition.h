#pragma once

#include "signalbox/workflows/check_template.h"

namespace signalbox {

/// Checks an `if`, `unless` or `until`, and returns it as it is stored: a path, or a map of paths to the entries of a
/// filter. Throws LineError.
Json compileCondition(YamlNode& condition, const ScopeShape& scope);

/// A path holds if its value is there and neither false nor empty. Entries hold as in a filter on an event, also for a
/// list. Throws InvalidInput if a placeholder among them has no value.
bool conditionHolds(const Json& condition, const Json& scope);

/// For a person.
std::string describeCondition(const Json& condition);

} // namespace signalbox
