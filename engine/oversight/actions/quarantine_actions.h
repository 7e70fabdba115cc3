#pragma once

#include "signalbox/oversight/actions/bulk_action.h"
#include "signalbox/oversight/queries/sources.h"

namespace signalbox {

ListAction<QuarantineFilter> admitAction();
ListAction<QuarantineFilter> discardQuarantinedAction();

} // namespace signalbox
