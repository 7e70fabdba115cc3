#include "signalbox/definitions/changes.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/change_traces.h"

namespace signalbox {
namespace {

void addChanges(Trace& trace, const std::vector<DefinitionChange>& changes) {
    using Action = DefinitionChange::Action;
    // Beyond these the document would be slow to lay out, and nobody reads on.
    constexpr std::size_t mostWithValues = 200;
    for (const DefinitionChange& change : changes) {
        const std::string verb = change.action == Action::Remove   ? "Remove"
                                 : change.action == Action::Add    ? "Add"
                                 : change.action == Action::Change ? "Change"
                                                                   : "Rename " + change.detail + " to";
        const std::string heading = verb + " the " + change.kind + ' ' + change.name;
        const std::string lines = trace.sections.size() < mostWithValues ? joined(valueLines(change), "\n") : "";
        trace.sections.push_back({.heading = heading, .code = lines});
    }
}

} // namespace

std::vector<DefinitionChange> changesOf(Reader& reader, const AppliedRow& row) {
    const RevisionPair pair = readRow(reader, RevisionPairQuery{row.id}).value_or(RevisionPair());
    return changesBetween(pair.before.parsed(), pair.after.parsed());
}

Trace traceOf(const TraceSource& source, const AppliedRow& row) {
    Trace trace{"Revision " + std::to_string(row.id), row.isLive ? Status("live", Tone::Good) : Status()};
    trace.add({.facts = {{"Applied by", row.appliedBy},
                         Trace::Fact::when("Applied", row.appliedAt),
                         {"From", row.origin},
                         {"Why", row.note}}});
    addChanges(trace, changesOf(source.reader, row));
    return trace;
}

Trace traceOf(const ApplyReport& report) {
    Trace trace{report.changes.empty() ? "Nothing would change" : countChanges(report.changes)};
    for (const std::string& warning : report.warnings)
        trace.findings.push_back({Tone::Warning, words::sentence(warning)});
    addChanges(trace, report.changes);
    return trace;
}

} // namespace signalbox
