#pragma once

#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/actions/report.h"
#include "signalbox/oversight/queries/progress.h"

namespace signalbox {

/// Adopts the database. A restored one first runs its overdue workflows, for up to half a minute and without sending,
/// so that the report has what they would send too.
Report adoptDatabase(const Operator& actor, Adoption as, const std::string& note, Progress& progress);

} // namespace signalbox
