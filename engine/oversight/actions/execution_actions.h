#pragma once

#include "signalbox/oversight/actions/bulk_action.h"
#include "signalbox/oversight/queries/executions.h"

namespace signalbox {

ListAction<ExecutionFilter> retryExecutionsAction();
ListAction<ExecutionFilter> retryOnLatestAction();
/// Also for completed ones.
ListAction<ExecutionFilter> retryFromAction(const std::string& step);
/// For live ones on an older version.
ListAction<ExecutionFilter> moveExecutionsAction();
ListAction<ExecutionFilter> cancelExecutionsAction();
/// Cancels the executions that the waits belong to.
ListAction<WaitFilter> cancelWaitsAction();
ListAction<WaitFilter> timeOutWaitsAction();

} // namespace signalbox
