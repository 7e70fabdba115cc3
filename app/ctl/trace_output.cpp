#include "app/ctl/trace_output.h"

#include "app/ctl/output.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/traces.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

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
    const int timeWidth =
        std::ranges::any_of(section.steps, [](const Trace::Step& step) { return step.at.has_value(); }) ? 26 : 0;
    for (const Trace::Step& step : section.steps) {
        const std::string id = idBehind(step.link);
        const std::string time = step.at ? formatTimestamp(*step.at).substr(0, 23) + 'Z' : "";
        print(fmt::format("  {:<{}}{}{}", time, timeWidth, withStatus(step.title, step.status),
                          id.empty() ? "" : "  " + id));
        for (const std::string& line : step.lines)
            print(fmt::format("    {:{}}{}", "", timeWidth, line));
    }
    if (section.code.empty())
        return;
    for (const std::string& line : splitAt(storableText(section.code, 8000), '\n'))
        print("  " + line);
}

} // namespace

void printTrace(const std::string& title, const Trace& trace) {
    printResult(printable(withStatus(title, trace.status)));
    for (const Trace::Finding& finding : trace.findings)
        printResult(printable("  " + finding.text));
    std::ranges::for_each(trace.sections, printSection);
}

void addTrace(Json& object, const Trace& trace) {
    Json findings = Json::array();
    for (const Trace::Finding& finding : trace.findings)
        findings.push({{"tone", nameOf(finding.tone)}, {"text", finding.text}});
    Json sections = Json::array();
    for (const Trace::Section& section : trace.sections)
        sections.push(sectionAsJson(section));
    object.set("findings", std::move(findings));
    object.set("sections", std::move(sections));
}

} // namespace signalbox::ctl
