#include "models/status/task_report.h"

#include <algorithm>

namespace signalbox::console {

TaskReport TaskReport::read(Reader& reader, const std::string& name, ChartRange range, Timestamp now) {
    TaskReport report;
    std::ranges::copy_if(
        readRows(reader, FindingsQuery{}), std::back_inserter(report.findings), [](const FindingRow& row) {
            return row.kind == FindingKind::FailedExecutions || row.place().as<TaskPlace>().has_value();
        });
    const auto worstFirst = [&report](std::vector<TaskRow>& tasks) {
        std::ranges::stable_sort(tasks, {}, [&](const TaskRow& task) {
            return std::ranges::find(report.findings, task.name, &FindingRow::subject) - report.findings.begin();
        });
    };
    std::string chosen = name;
    if (chosen.empty()) {
        std::vector<TaskRow> tasks = readRows(reader, TasksQuery{.since = now});
        if (tasks.empty())
            return report;
        worstFirst(tasks);
        chosen = tasks.front().name;
    }
    static_cast<TaskStats&>(report) = TaskStats::read(reader, chosen, now - lengthOf(range), now);
    if (!report.task)
        return read(reader, {}, range, now);
    worstFirst(report.all);
    report.plots = TaskPlots::read(reader, chosen, range);
    return report;
}

const FindingRow* TaskReport::findingAbout(const std::string& name) const {
    const auto found = std::ranges::find(findings, name, &FindingRow::subject);
    return found == findings.end() ? nullptr : &*found;
}

QString TaskReport::headline(const Clock& clock) const {
    const TaskRow& row = task.value();
    QStringList sentences;
    if (const FindingRow* finding = findingAbout(row.name)) {
        sentences.append(shortened(toQString(finding->message), 400) + '.');
        // A line's oldest has waited only since it joined the line.
        std::optional<Timestamp> since = finding->since;
        for (const MarkRow& mark : plots.backlog.marks) {
            if (!mark.endedAt && mark.text.starts_with(row.name + ' ') && mark.beganAt < since)
                since = mark.beganAt;
        }
        if (since)
            sentences.append("It began " + clock.relative(toQDateTime(since)) + ", at " +
                             clock.zoned(toQDateTime(since)).toString("MMM d HH:mm") + '.');
    } else {
        sentences.append(
            QString(row.origin == Origin::File ? "This workflow" : "This task") +
            (row.live == 0 ? " has no live execution." : " has " + countOf(row.live, "live execution") + '.'));
        if (!row.trend.empty())
            sentences.append("Its backlog of " + formatCount(row.backlog) + ' ' + toQString(row.trend) + '.');
    }
    if (const auto slow = std::ranges::find_if(steps, &StepFigures::hasSlowed); slow != steps.end())
        sentences.append("The step " + toQString(slow->name) + " takes " + formatSpan(slow->p95.value().count()) +
                         " at its p95, against " + formatSpan(slow->p95Before.value().count()) + " last week.");
    return sentences.join(' ');
}

Tone TaskReport::tone() const {
    const FindingRow* finding = findingAbout(task.value().name);
    return finding ? toneOf(finding->level) : Tone::Good;
}

} // namespace signalbox::console
