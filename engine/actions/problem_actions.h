#pragma once

#include "signalbox/actions/bulk_action.h"
#include "signalbox/queries/problems.h"

namespace signalbox {

ListAction<ProblemFilter> acknowledgeAction();

} // namespace signalbox
