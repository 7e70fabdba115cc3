#include "signalbox/oversight/traces/traces.h"

namespace signalbox {

Trace traceOf(const TraceSource& /*source*/, const ScheduleRow& row) {
    using Fact = Trace::Fact;
    Trace trace{row.name, row.state};
    if (row.state == FlowState::Paused)
        trace.findings.push_back(
            {Tone::Warning, "It is paused by " + row.pausedBy + ". The ticks of a pause are not made up for."});
    trace.add({.heading = "Ticks",
               .facts = {Fact::code("Cron", row.cron),
                         {"Time zone", row.timezone},
                         {"Set", row.setAtRunTime ? "at run time" : "in the definitions"},
                         {"Emits", row.event, {}, false, EventFilter{.name = row.event}},
                         Fact::when("Next", row.nextAt),
                         Fact::when("Last", row.lastAt),
                         Fact::id("Its event", row.lastEventId)}});
    trace.addJson("Payload", row.payload.text == "{}" ? "" : row.payload.text);
    if (row.missedFrom)
        trace.add({.heading = "Left out",
                   .note = "No worker ran at the time, and its setting \"missed\" leaves these out.",
                   .facts = {Fact::when("From", row.missedFrom), Fact::when("To", row.missedUntil)}});
    return trace;
}

} // namespace signalbox
