#include "signalbox/oversight/queries/tasks.h"

#include <algorithm>

namespace signalbox {

bool StepFigures::hasSlowed() const {
    // A wait or a sleep takes as long as the world, or its workflow, wants.
    return kind != "wait" && kind != "sleep" && p95 && p95Before && *p95 > 2 * *p95Before + std::chrono::seconds(1);
}

TaskStats TaskStats::read(Reader& reader, const std::string& name, Timestamp since, Timestamp now) {
    // The finest buckets that are kept for so long: see the view history_widths.
    using namespace std::chrono_literals;
    const std::size_t reach = now - since < 2h ? 0 : now - since < 48h ? 1 : 2;
    TaskStats stats;
    stats.all = readRows(reader, TasksQuery{name, since, std::array{5, 300, 3600}.at(reach)});
    const auto named = std::ranges::find(stats.all, name, &TaskRow::name);
    if (named == stats.all.end())
        return stats;
    stats.task = *named;
    stats.steps = readRows(reader, TaskStepsQuery{name, since, std::array{60, 3600, 86400}.at(reach)});
    if (named->inLine > 0)
        stats.lines = readRows(reader, TaskLinesQuery{name});
    return stats;
}

std::int64_t TaskStats::atTheStart() const {
    std::int64_t rest = task ? task->live : 0;
    for (const StepFigures& step : steps)
        rest -= step.live;
    return rest;
}

} // namespace signalbox
