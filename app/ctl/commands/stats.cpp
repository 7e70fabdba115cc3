#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/core/typed_time.h"
#include "signalbox/oversight/queries/names.h"
#include "signalbox/oversight/queries/status.h"
#include "signalbox/oversight/queries/tasks.h"
#include "signalbox/oversight/queries/words.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

struct StatsOptions {
    std::string task;
    std::string since = "7d";
    bool json = false;
};

Json statsAsJson(const TaskStats& stats, const TaskRow& task, Timestamp since) {
    const auto milliseconds = [](std::optional<Duration> span) { return span ? Json(span->count()) : Json(); };
    Json steps = Json::array();
    for (const StepFigures& step : stats.steps) {
        steps.push({{"step", step.name},
                    {"kind", step.kind.empty() ? Json() : step.kind},
                    {"live", step.live},
                    {"finished", step.finished},
                    {"failures", step.failures},
                    {"median_ms", milliseconds(step.median)},
                    {"p95_ms", milliseconds(step.p95)},
                    {"last_week_median_ms", milliseconds(step.medianBefore)},
                    {"last_week_p95_ms", milliseconds(step.p95Before)}});
    }
    Json lines = Json::array();
    for (const LineRow& line : stats.lines)
        lines.push({{"key", line.name},
                    {"in_line", line.inLine},
                    {"holding", line.holding},
                    {"oldest_at", toJson(line.oldestAt)}});
    Json all{
        {"task", task.name}, {"since", toJson(since)}, {"finished", task.completed + task.failed + task.cancelled}};
    const Json own = rowAsJson(task);
    for (const auto& [name, value] : own.members())
        all.set(name, value);
    all.erase("name");
    all.set("steps", steps);
    all.set("lines", lines);
    return all;
}

void printStatsTables(const TaskStats& stats, Timestamp now) {
    const auto spanOf = [](std::optional<Duration> span) { return span ? words::span(*span) : ""; };
    Json steps = Json::array();
    for (const StepFigures& step : stats.steps) {
        steps.push({{"step", step.name},
                    {"kind", step.kind},
                    {"live", step.live},
                    {"finished", step.finished},
                    {"failures", step.failures},
                    {"median", spanOf(step.median)},
                    {"p95", spanOf(step.p95)},
                    {"median last week", spanOf(step.medianBefore)},
                    {"p95 last week", spanOf(step.p95Before)}});
    }
    Json lines = Json::array();
    for (const LineRow& line : stats.lines) {
        lines.push({{"key", line.name.empty() ? "(all)" : line.name},
                    {"in line", line.inLine},
                    {"holding", line.holding},
                    {"oldest", words::span(now - line.oldestAt)}});
    }
    for (const Json& table : {steps, lines}) {
        if (!table.items().empty())
            printResult("");
        printTable(table);
    }
}

int printStats(Session& session, const StatsOptions& options) {
    Timestamp now;
    Timestamp since;
    const TaskStats stats = session.read([&](Reader& reader) {
        requireName(reader, NameKind::Task, options.task);
        now = readRow(reader, TotalsQuery{}).value().now;
        since = parseTypedTime(options.since, now);
        if (since > now || now - since > std::chrono::days(31))
            throw UsageError("--since takes a time within the last 31 days, as the figures are kept no longer");
        return TaskStats::read(reader, options.task, since, now);
    });
    const TaskRow& task = stats.task.value();
    if (options.json) {
        printResult(statsAsJson(stats, task, since).dump(2));
        return 0;
    }
    printResult(fmt::format("started     {} in {}", task.started, words::span(now - since)));
    printResult(
        fmt::format("finished    {} completed, {} failed, {} cancelled", task.completed, task.failed, task.cancelled));
    printResult(fmt::format("live        {}", task.live));
    printResult(fmt::format("in line     {}", task.inLine));
    if (task.oldestAt) {
        printResult(fmt::format("backlog     {}, the oldest for {}{}", task.backlog, words::span(now - *task.oldestAt),
                                task.trend.empty() ? "" : "; it " + task.trend));
    }
    printStatsTables(stats, now);
    return 0;
}

} // namespace

void declareStats(const Command& program) {
    const Command command = program.add("stats", "Show how a workflow or task is doing, step by step",
                                        {"stats fulfil", "stats fulfil --since 1h --json"});
    const auto options = std::make_shared<StatsOptions>();
    command.take({.name = "TASK", .help = "The workflow or task", .required = true}, options->task);
    command.take({"--since", "From this instant, date or age. The default is 7d", "TIME"}, options->since);
    command.take({"--json", "Print it as JSON"}, options->json);
    command.runs(options, printStats);
}

} // namespace signalbox::ctl
