#pragma once

#include "signalbox/oversight/actions/bulk_action.h"
#include "signalbox/oversight/queries/executions.h"

namespace signalbox {

ListAction<ExecutionFilter> retryExecutionsAction();
ListAction<ExecutionFilter> retryOnLatestAction();
ListAction<ExecutionFilter> cancelExecutionsAction();
/// Cancels the executions that the waits belong to.
ListAction<WaitFilter> cancelWaitsAction();
ListAction<WaitFilter> timeOutWaitsAction();

} // namespace signalbox
