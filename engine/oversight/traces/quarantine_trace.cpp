#include "signalbox/core/hashes.h"
#include "signalbox/core/text.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/traces.h"

namespace signalbox {

Trace traceOf(const TraceSource& source, const QuarantineRow& row) {
    using Fact = Trace::Fact;
    constexpr int shownBytes = 256 * 1024;
    const std::string title = "Delivery " + std::to_string(row.id) + " from " + row.source;
    const auto contents = readRow(source.reader, QuarantinedContentsQuery{row.id, shownBytes});
    if (!contents)
        return {title, {}, {{Tone::Neutral, "It has been admitted or discarded."}}};

    Trace trace{title,
                ProblemKind::Quarantine,
                {{Tone::Warning, "It is authentic, but could not become an event: " + row.reason + '.'},
                 {Tone::Neutral, "Change the source or the event's schema, then admit it."}}};
    trace.add(
        {.heading = "Origin",
         .facts = {
             {"Source", row.source, {}, false, Link::toRow(DefinitionFilter{{DefinitionKind::Source}, row.source})},
             Fact::when("Received", row.receivedAt),
             {"Size", words::count(row.size, "byte")},
             {"Problem", "Others with this cause", {}, false, linkTo(row.problemId)}}});
    trace.addJson(row.size > shownBytes ? "The first 256 KiB of its body" : "Its body",
                  storableText(fromBase64(contents->encodedBody).value_or(""), std::string::npos));
    trace.addJson("Its headers", contents->headers.text);
    return trace;
}

} // namespace signalbox
