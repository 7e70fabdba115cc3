#include "signalbox/queries/words.h"
#include "signalbox/traces/traces.h"

namespace signalbox {

Trace traceOf(const TraceSource& source, const AuditRow& row) {
    Trace trace{words::label(row.action)};
    trace.add({.facts = {{"Who", row.actor},
                         {"Database user", row.databaseUser},
                         Trace::Fact::when("When", row.at),
                         Trace::Fact::code("What", row.subject),
                         {"Why", row.note}}});
    const Window itself{.whole = true, .ids = std::vector{std::to_string(row.id)}};
    for (const AuditRow& whole : ListQuery<AuditFilter>().read(source.reader, itself).rows)
        trace.addJson("Detail", whole.detail.text);
    return trace;
}

} // namespace signalbox
