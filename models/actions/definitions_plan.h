#pragma once

#include "signalbox/actions/operator.h"
#include "signalbox/actions/report.h"
#include "signalbox/definitions/definitions.h"

#include <QString>

namespace signalbox::console {

/// A definitions file, with the changes that applying it would make.
struct DefinitionsPlan {
    DefinitionsFile file;
    ApplyReport changes;

    static DefinitionsPlan of(const Operator& actor, DefinitionsFile file, std::optional<int> basedOnRevision = {});
    /// For today's definitions with an edit made to them.
    static DefinitionsPlan ofEdit(const Operator& actor, const std::function<void(Json& document)>& edit);

    Report report() const;
    /// Throws Conflict if someone has applied another since the plan was made.
    Report apply(const Operator& actor) const;
};

void exportDefinitions(const Operator& actor, const QString& path);

} // namespace signalbox::console
