#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/traces.h"

namespace signalbox {
namespace {

using ProblemFact = Trace::Fact;

void addSampleEffect(Reader& reader, const ProblemRow& problem, Trace& trace) {
    const ListQuery<EffectFilter> sample{{.key = problem.sample}};
    for (const EffectRow& effect : sample.read(reader, {.whole = true}).rows) {
        trace.add({.heading = "The latest of them",
                   .facts = {{"Event", effect.subject(), {}, false, linkToEffect(effect.effectKey, effect.status)},
                             {"What happened", effect.reason},
                             {"Reply", effect.reply},
                             {"Verify", effect.verifyAnswer},
                             ProblemFact::code("Delivery id", effect.deliveryId)}});
        trace.addJson("Its payload", effect.payload.text);
    }
}

void addSampleExecution(Reader& reader, const ProblemRow& problem, Trace& trace) {
    const ListQuery<ExecutionFilter> sample{{.execution = ExecutionId(problem.sample)}};
    for (const ExecutionRow& execution : sample.read(reader, {.whole = true}).rows) {
        trace.add({.heading = "The latest of them",
                   .facts = {{"Error", execution.error}, ProblemFact::id("Execution", std::optional(execution.id))}});
        trace.addJson("Its input", execution.input.text);
    }
}

void addSampleDelivery(const TraceSource& source, const ProblemRow& problem, Trace& trace) {
    const QuarantineFilter sample{.delivery = std::stoll(problem.sample)};
    for (const QuarantineRow& delivery : ListQuery<QuarantineFilter>{sample}.read(source.reader, {}).rows)
        trace.add(
            {.heading = "The latest of them",
             .facts = {{"Delivery", problem.sample, {}, false, Link::toRow(sample)}, {"Reason", delivery.reason}}});
}

} // namespace

Trace traceOf(const TraceSource& source, const ProblemRow& row) {
    Trace trace{row.subject, row.kind, {{toneOf(row.kind), row.advice()}}};
    if (row.acknowledgedAt)
        trace.findings.push_back({Tone::Neutral, "Acknowledged by " + row.acknowledgedBy +
                                                     (row.note.empty() ? "" : ": " + row.note) +
                                                     ". It comes back if it recurs."});
    if (row.kind == ProblemKind::Quarantine)
        addSampleDelivery(source, row, trace);
    else if (row.kind == ProblemKind::Mistyped)
        trace.add(
            {.heading = "The latest of them", .facts = {ProblemFact::id("Event", std::optional(EventId(row.sample)))}});
    else if (row.kind != ProblemKind::Refused && row.kind != ProblemKind::Paused)
        (row.kind == ProblemKind::Execution ? addSampleExecution : addSampleEffect)(source.reader, row, trace);
    trace.add({.heading = "All of them",
               .facts = {{"Cause", row.cause},
                         {"How many", row.amount(), {}, false, row.rows()},
                         ProblemFact::when("First", row.firstAt),
                         ProblemFact::when("Last", row.lastAt),
                         ProblemFact::code("Problem id", row.id.text())}});
    return trace;
}

} // namespace signalbox
