#pragma once

#include "signalbox/oversight/review/backtest.h"

namespace signalbox {

/// The part of a backtest that runs each changed workflow, as it is today and as it is proposed, over its executions
/// since `result.since`. Returns false if it was stopped.
bool tryWorkflows(const Database& database, const CheckedDefinitions& proposed, Backtest& result, Progress& progress);

} // namespace signalbox
