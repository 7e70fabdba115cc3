#pragma once

#include "signalbox/oversight/actions/bulk_action.h"
#include "signalbox/oversight/queries/problems.h"

namespace signalbox {

ListAction<ProblemFilter> acknowledgeAction();

} // namespace signalbox
