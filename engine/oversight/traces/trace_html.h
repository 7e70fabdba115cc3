#pragma once

#include "signalbox/oversight/traces/trace.h"

namespace signalbox {

/// One page that needs nothing else, runs nothing and fetches nothing. Its times are in UTC.
std::string traceAsHtml(const Trace& trace, Timestamp madeAt);

} // namespace signalbox
