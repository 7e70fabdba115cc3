#pragma once

#include "signalbox/definitions/checked_definitions.h"
#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/actions/report.h"
#include "signalbox/oversight/actions/taken_back.h"

#include <QString>

namespace signalbox::console {

/// Definitions, with the changes that applying them would make. Making one throws InvalidInput with a line for each
/// mistake.
struct DefinitionsPlan {
    DefinitionsFiles files;
    ApplyReport changes;
    /// Of a rollback.
    TakenBack takenBack = {};

    static DefinitionsPlan of(const Operator& actor, DefinitionsFiles files, std::optional<int> basedOn = {});
    static DefinitionsPlan ofRollback(const Operator& actor, int revision);
    /// For an edit that began at `base`. What others have applied since is kept, and where it cannot be, a warning says
    /// so.
    static DefinitionsPlan ofEdit(const Operator& actor, const std::string& origin, const StoredDefinitions& base,
                                  const Json& edited);

    /// Throws Conflict if someone has applied another since the plan was made.
    Report apply(const Operator& actor, const std::string& note) const;
};

/// Writes a file whole or not at all. Throws Error.
void saveText(const QString& path, const std::string& text);

} // namespace signalbox::console
