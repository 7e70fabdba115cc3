#include "signalbox/definitions/definitions.h"
#include "signalbox/oversight/traces/traces.h"

namespace signalbox {
namespace {

std::vector<Trace::Fact> filterableFieldsOf(const Json& fields) {
    using Texts = std::vector<std::string>;
    std::vector<Trace::Fact> facts;
    for (const auto& [alias, field] : fields.members()) {
        std::string path;
        for (const Json& part : field["path"].items())
            path += part.isNull() ? "[]" : (path.empty() ? "" : ".") + part.text();
        facts.push_back({alias, joined(fromJson<Texts>(field["types"]), " or ") + ", at " + path});
    }
    return facts;
}

} // namespace

Trace traceOf(const TraceSource& source, const DefinitionRow& row) {
    Trace trace{row.name, row.kind};
    const auto event =
        row.kind == DefinitionKind::Event ? readRow(source.reader, EventDefinitionsQuery{row.name}) : std::nullopt;
    if (event)
        trace.add({.heading = "Filterable fields", .facts = filterableFieldsOf(event->fields.parsed())});

    if (row.kind == DefinitionKind::Schedule)
        trace.add({.facts = {{"Ticks", "Its last and next", {}, false, Link::toRow(ScheduleFilter{row.name})}}});
    const RevisionRow applied = readRow(source.reader, LatestRevisionQuery{}).value_or(RevisionRow());
    const Json document = applied.document.parsed();
    const std::string section = nameOf(row.kind) + 's';
    const Json* entry = document[section].find(row.name);
    if (!entry) {
        trace.findings.push_back({Tone::Neutral, row.origin == Origin::Engine ? "The engine emits this event itself."
                                                                              : "A C++ program defines this."});
        trace.addJson("Schema", event ? event->schema.text : "");
        return trace;
    }
    std::string yaml = toYaml(Json{{section, Json{{row.name, *entry}}}});
    yaml.pop_back();
    trace.add({.heading = "Definition", .code = yaml});
    for (const DefinitionChangeRow& change : readRows(source.reader, DefinitionChangeQuery{section, row.name}))
        trace.add({.heading = "Last changed in revision " + std::to_string(change.revision),
                   .facts = {{"Applied by", change.appliedBy}, Trace::Fact::when("Applied", change.appliedAt)}});
    return trace;
}

} // namespace signalbox
