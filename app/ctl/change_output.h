#pragma once

#include "signalbox/definitions/definitions.h"

namespace signalbox::ctl {

/// Each on a line, with its old and new values below it.
void printChanges(const std::vector<DefinitionChange>& changes, bool withAddedValues);
Json changesAsJson(const std::vector<DefinitionChange>& changes);
/// What `apply` and `rollback` print.
void printApplied(const ApplyReport& report, bool dryRun, bool asJson, const Json& moreJson = {});

} // namespace signalbox::ctl
