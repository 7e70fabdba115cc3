#pragma once

#include "signalbox/project/backtest.h"
#include "signalbox/queries/revisions.h"
#include "signalbox/traces/traces.h"

namespace signalbox {

Trace traceOf(const TraceSource& source, const AppliedRow& row);
Trace traceOf(const ApplyReport& report);
Trace traceOf(const Backtest& backtest);

/// What a revision changed.
std::vector<DefinitionChange> changesOf(Reader& reader, const AppliedRow& row);

} // namespace signalbox
