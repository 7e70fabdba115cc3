#include "signalbox/oversight/queries/replay_line.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/traces.h"

namespace signalbox {
namespace {

Trace::Section evidenceSectionOf(const Json& detail) {
    constexpr std::size_t mostShown = 20;
    const std::vector<Json::Member>& all = detail["evidence"].members();
    Trace::Section section{.heading = "Evidence from " + detail["source"].text()};
    for (std::size_t index = 0; index < std::min(all.size(), mostShown); ++index) {
        const auto& [key, evidence] = all[index];
        section.steps.push_back({.title = key, .lines = {evidence.text()}, .link = linkToEffect(key)});
    }
    if (all.size() > mostShown)
        section.note = "The detail below has it for all " + words::count(std::ssize(all)) + '.';
    return section;
}

Trace::Section reportSectionOf(const Json& detail) {
    Trace::Section section{.heading = "Report"};
    for (const Json& line : detail["report"].items()) {
        const ReplayLine told = lineOfReplay({.event = {},
                                              .outcome = enumNamed<ReplayOutcome>(line["outcome"].text()),
                                              .target = line["target"].text(),
                                              .effectKey = {},
                                              .reason = line["reason"].text()},
                                             {.id = ReplayId(detail["replay"].text())});
        section.steps.push_back({.title = words::count(line["count"].asInt()) + ' ' + told.text, .link = told.rows});
    }
    for (const auto& [what, count] : detail["counts"].members())
        section.facts.push_back({words::label(what), words::count(count.asInt())});
    return section;
}

} // namespace

Trace traceOf(const TraceSource& source, const AuditRow& row) {
    Trace trace{words::label(row.action), {}, {{Tone::Neutral, row.who + ' ' + row.what + '.'}}};
    trace.add({.facts = {{"Who", row.actor},
                         {"Database user", row.databaseUser},
                         Trace::Fact::when("When", row.at),
                         Trace::Fact::code("What", row.subject),
                         {"Why", row.note}}});
    const Window itself{.whole = true, .ids = std::vector{std::to_string(row.id)}};
    for (const AuditRow& whole : ListQuery<AuditFilter>().read(source.reader, itself).rows) {
        trace.add(reportSectionOf(whole.detail.parsed()));
        trace.add(evidenceSectionOf(whole.detail.parsed()));
        trace.addJson("Detail", whole.detail.text);
    }
    return trace;
}

} // namespace signalbox
