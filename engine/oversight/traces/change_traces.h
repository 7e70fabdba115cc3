#pragma once

#include "signalbox/oversight/queries/revisions.h"
#include "signalbox/oversight/review/backtest.h"
#include "signalbox/oversight/traces/traces.h"

namespace signalbox {

Trace traceOf(const TraceSource& source, const AppliedRow& row);
Trace traceOf(const ApplyReport& report);
Trace traceOf(const Backtest& backtest);

/// What a revision changed.
std::vector<DefinitionChange> changesOf(Reader& reader, const AppliedRow& row);

} // namespace signalbox
