#include "signalbox/oversight/traces/trace_html.h"

#include "signalbox/oversight/queries/words.h"

#include <fmt/format.h>

namespace signalbox {
namespace {

constexpr std::string_view htmlHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
.neutral { --tone: #6b7280 } .info { --tone: #3b82f6 } .good { --tone: #16a34a } .warning { --tone: #d97706 } .bad { --tone: #ef4444 }
p.finding { border-left: 4px solid var(--tone); padding: .4rem .8rem; background: #8881 }
span { color: var(--tone); font-size: 14px; font-weight: 600 }
td { padding: .3rem 1rem .3rem 0; vertical-align: top } td:first-child { white-space: nowrap }
td:first-child, small, footer { color: #888 } small { display: block } pre { white-space: pre-wrap }
</style>
)";

std::string asHtml(std::string_view text) {
    std::string html;
    for (const char letter : storableText(text, std::string::npos))
        html += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : letter == '&' ? "&amp;" : std::string(1, letter);
    return html;
}

std::string htmlOf(const Status& status) {
    return status.name.empty()
               ? ""
               : fmt::format(R"( <span class="{}">{}</span>)", nameOf(status.tone), asHtml(words::label(status.name)));
}

std::string htmlOf(const std::optional<Timestamp>& time) {
    return time ? formatTimestamp(*time).substr(0, 19).replace(10, 1, " ") : "";
}

std::string htmlOf(const Trace::Section& section) {
    std::string html = "<h2>" + asHtml(section.heading) + "</h2>\n<p>" + asHtml(section.note) + "</p>\n<table>\n";
    for (const Trace::Fact& fact : section.facts)
        html += "<tr><td>" + asHtml(fact.label) + "<td>" + asHtml(fact.value) + htmlOf(fact.time) + '\n';
    for (const Trace::Step& step : section.steps) {
        html += "<tr><td>" + htmlOf(step.at) + "<td>" + asHtml(step.title) + htmlOf(step.status);
        for (const std::string& line : step.lines)
            html += "<small>" + asHtml(line) + "</small>";
        html += '\n';
    }
    return html + "</table>\n" + (section.code.empty() ? "" : "<pre>" + asHtml(section.code) + "</pre>\n");
}

} // namespace

std::string traceAsHtml(const Trace& trace, Timestamp madeAt) {
    std::string html =
        fmt::format("{0}<title>{1}</title>\n<h1>{1}{2}</h1>\n", htmlHead, asHtml(trace.title), htmlOf(trace.status));
    for (const Trace::Finding& finding : trace.findings)
        html += fmt::format("<p class=\"finding {}\">{}</p>\n", nameOf(finding.tone), asHtml(finding.text));
    for (const Trace::Section& section : trace.sections)
        html += htmlOf(section);
    return html + "<footer><p>From Signalbox at " + htmlOf(madeAt) + ". Times are in UTC.</p></footer>\n</html>\n";
}

} // namespace signalbox
