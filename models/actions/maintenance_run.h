#pragma once

#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/actions/report.h"

namespace signalbox::console {

Report previewMaintenance(const Operator& actor, Progress& progress);
Report maintain(const Operator& actor, Progress& progress);

} // namespace signalbox::console
