#pragma once

#include "signalbox/oversight/traces/traces.h"

#include <QString>

namespace signalbox::test {

/// All that the trace of the filter's first row says.
template <ListFilter Filter>
QString traceText(const Database& database, const Filter& filter) {
    LibpqReader reader(database);
    std::vector<std::string> lines;
    reader.snapshot([&] {
        const Trace trace = traceOf({reader, database}, ListQuery<Filter>{filter}.read(reader, {}).rows.at(0));
        for (const Trace::Finding& finding : trace.findings)
            lines.push_back(finding.text);
        for (const Trace::Section& section : trace.sections) {
            lines.insert(lines.end(), {section.heading, section.note});
            for (const Trace::Fact& fact : section.facts)
                lines.push_back(fact.label + ": " + fact.value);
            for (const Trace::Step& step : section.steps)
                lines.push_back(step.title + " | " + joined(step.lines, " | "));
        }
    });
    return QString::fromStdString(joined(lines, "\n"));
}

} // namespace signalbox::test
