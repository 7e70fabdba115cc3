#pragma once

#include "signalbox/definitions/checked_definitions.h"

namespace signalbox {

/// As `applyDefinitions`, for several files that together are the definitions.
ApplyReport applyFiles(const Database& database, const DefinitionsFiles& files, const ApplyOptions& options = {});

/// What that would change, for a role that only reads. Unlike a dry run it does not find what only storing would.
ApplyReport planFiles(const Database& database, const DefinitionsFiles& files, const ApplyOptions& options);

/// A revision as a file that applies as it is, with a first line that says which it is. By default the latest.
/// Throws NotFound.
DefinitionsFile exportedRevision(const Database& database, std::optional<int> revision = {});

/// The file that brings a revision back. A channel or workflow that has been renamed since keeps its history.
DefinitionsFile rollbackFile(const Database& database, int revision);

} // namespace signalbox
