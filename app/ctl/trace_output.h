#pragma once

#include "signalbox/oversight/traces/trace.h"

namespace signalbox::ctl {

/// Its findings and sections.
void printTrace(const std::string& title, const Trace& trace);
/// Adds "findings" and "sections" to an object.
void addTrace(Json& object, const Trace& trace);

} // namespace signalbox::ctl
