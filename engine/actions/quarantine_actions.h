#pragma once

#include "signalbox/actions/bulk_action.h"
#include "signalbox/queries/sources.h"

namespace signalbox {

ListAction<QuarantineFilter> admitAction();
ListAction<QuarantineFilter> discardQuarantinedAction();

} // namespace signalbox
