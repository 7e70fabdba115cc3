#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/queries/search.h"
#include "signalbox/queries/words.h"
#include "signalbox/traces/traces.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

struct ShowOptions {
    std::string id;
    bool json = false;
};

struct Shown {
    std::string kind;
    Json row;
    Trace trace;
};

/// The id of the one row that a link leads to, which `show` takes in its turn.
std::string idBehind(const Link& link) {
    if (const auto events = link.as<EventFilter>(); events && events->event)
        return events->event->text();
    if (const auto executions = link.as<ExecutionFilter>(); executions && executions->execution)
        return executions->execution->text();
    return link.as<EffectFilter>().value_or(EffectFilter()).key.value_or("");
}

std::string valueOfFact(const Trace::Fact& fact) {
    return fact.time ? formatTimestamp(*fact.time) : fact.value;
}

Json sectionAsJson(const Trace::Section& section) {
    Json json{{"heading", section.heading}};
    if (!section.note.empty())
        json.set("note", section.note);
    Json facts;
    for (const Trace::Fact& fact : section.facts)
        facts.set(fact.label, valueOfFact(fact));
    Json steps;
    for (const Trace::Step& step : section.steps) {
        const std::string id = idBehind(step.link);
        steps.push({{"title", step.title},
                    {"status", step.status.name.empty() ? Json() : step.status.name},
                    {"at", toJson(step.at)},
                    {"lines", toJson(step.lines)},
                    {"id", id.empty() ? Json() : id}});
    }
    if (!facts.isNull())
        json.set("facts", facts);
    if (!steps.isNull())
        json.set("steps", steps);
    if (!section.code.empty())
        json.set("text", section.code);
    return json;
}

Json shownAsJson(const Shown& shown) {
    Json findings = Json::array();
    for (const Trace::Finding& finding : shown.trace.findings)
        findings.push({{"tone", nameOf(finding.tone)}, {"text", finding.text}});
    Json sections = Json::array();
    for (const Trace::Section& section : shown.trace.sections)
        sections.push(sectionAsJson(section));
    return {{"kind", shown.kind}, {shown.kind, shown.row}, {"findings", findings}, {"sections", sections}};
}

std::string withStatus(const std::string& title, const Status& status) {
    return title + (status.name.empty() ? "" : "  [" + lowerCase(words::label(status.name)) + ']');
}

void printSection(const Trace::Section& section) {
    const auto print = [](const std::string& line) { printResult(printable(line)); };
    printResult("");
    if (!section.heading.empty())
        print(section.heading);
    if (!section.note.empty())
        print("  " + section.note);
    for (const Trace::Fact& fact : section.facts)
        print(fmt::format("  {:<15} {}", fact.label, valueOfFact(fact)));
    for (const Trace::Step& step : section.steps) {
        const std::string id = idBehind(step.link);
        const std::string time = step.at ? formatTimestamp(*step.at).substr(0, 23) + 'Z' : "";
        print(fmt::format("  {:<24}  {}{}", time, withStatus(step.title, step.status), id.empty() ? "" : "  " + id));
        for (const std::string& line : step.lines)
            print(fmt::format("{:30}{}", "", line));
    }
    if (section.code.empty())
        return;
    for (const std::string& line : splitAt(storableText(section.code, 8000), '\n'))
        print("  " + line);
}

template <ListFilter Filter>
void addTraces(const TraceSource& source, const Link& link, const char* kind, std::vector<Shown>& shown) {
    if (const auto filter = link.as<Filter>()) {
        for (const auto& row : ListQuery<Filter>{*filter}.read(source.reader, {.limit = 2, .whole = true}).rows)
            shown.push_back({kind, rowAsJson(row), traceOf(source, row)});
    }
}

int show(Session& session, const ShowOptions& options) {
    const std::vector<Shown> found = session.read([&](Reader& reader) {
        const Link link = locate(reader, options.id);
        if (!link.opensFirstRow())
            throw NotFound(
                inQuotes(options.id) +
                (link ? " stands for many rows: use `signalboxctl list` with --name, --channel, --task or --id"
                      : " is no event, execution, effect key, webhook-id, Message-ID or dedupe key that is kept. "
                        "`signalboxctl list events --text TEXT` searches payloads"));
        const TraceSource source{reader, session.database()};
        std::vector<Shown> shown;
        addTraces<EventFilter>(source, link, "event", shown);
        addTraces<EffectFilter>(source, link, "effect", shown);
        addTraces<ExecutionFilter>(source, link, "execution", shown);
        addTraces<ProblemFilter>(source, link, "problem", shown);
        return shown;
    });
    const Shown& shown = found.at(0);
    if (found.size() > 1)
        printNotice(
            "this is the newest of several events with that dedupe key: `signalboxctl list events --id KEY` has all");
    if (options.json) {
        printResult(shownAsJson(shown).dump(2));
        return 0;
    }
    printResult(printable(withStatus(words::label(shown.kind) + ' ' + shown.trace.title, shown.trace.status)));
    for (const Trace::Finding& finding : shown.trace.findings)
        printResult(printable("  " + finding.text));
    std::ranges::for_each(shown.trace.sections, printSection);
    return 0;
}

} // namespace

void declareShow(const Command& program) {
    const Command command = program.add("show", "Show all that happened to an event, an execution or an effect",
                                        {"show 0193b1c2-7a10-7c4e-9d52-3f8a61b0c7de", "show inv-4711 --json"});
    const auto options = std::make_shared<ShowOptions>();
    command.take(
        {.name = "ID",
         .help = "An event, execution or problem id, an effect key, a webhook-id, a Message-ID or a dedupe key",
         .required = true},
        options->id);
    command.take({"--json", "Print it as JSON, with nothing cut short"}, options->json);
    command.runs(options, show);
}

} // namespace signalbox::ctl
