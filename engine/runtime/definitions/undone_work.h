#pragma once

#include "signalbox/definitions/checked_definitions.h"

namespace signalbox {

/// A sentence for each revision of someone else's that `changes` would undo. That is one which came after the files
/// were exported or last applied by `by`, or one whose old value they bring back.
std::vector<std::string> undoneWork(const Database& database, const DefinitionsFiles& files, const std::string& origin,
                                    const std::string& by, const std::vector<DefinitionChange>& changes);

} // namespace signalbox
