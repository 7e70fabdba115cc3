#include "signalbox/oversight/traces/traces.h"

namespace signalbox {

Trace traceOf(const TraceSource& /*source*/, const InboxRow& row) {
    using Fact = Trace::Fact;
    Trace trace{row.channel, row.state};
    trace.add({.heading = "Message", .code = row.message});
    trace.add({.heading = "Origin",
               .facts = {Fact::id("Event", row.eventId), Fact::when("Arrived", row.createdAt),
                         Fact::when("Read", row.readAt)}});
    return trace;
}

} // namespace signalbox
