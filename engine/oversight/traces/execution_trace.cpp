#include "signalbox/oversight/queries/execution_parts.h"
#include "signalbox/oversight/queries/tasks.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/branches.h"
#include "signalbox/oversight/traces/traces.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace signalbox {
namespace {

/// What it waits for, or with `cancels` what would cancel it.
std::string awaitedBy(Reader& reader, const ExecutionFacts& execution, bool cancels = false) {
    std::vector<std::string> events;
    for (const AwaitedRow& row : readRows(reader, AwaitedQuery{execution.id})) {
        const std::string filter = words::shortened(words::filter(row.filter.parsed()), 400);
        if (cancels ? row.cancels : row.step == execution.waitStep)
            events.push_back(row.event + (filter.empty() ? "" : " with " + filter));
    }
    return joined(events, ", or ");
}

std::vector<Trace::Finding> findingsOfExecution(Reader& reader, const ExecutionFacts& execution) {
    std::vector<Trace::Finding> findings;
    if (execution.state == ExecutionState::Failed)
        findings.push_back({Tone::Bad, "It failed: " + words::shortened(execution.error, 1000)});
    else if (execution.state == ExecutionState::Cancelled)
        findings.push_back({Tone::Neutral, "It was " + words::shortened(execution.error, 1000) + '.'});
    else if (!execution.waitStep.empty())
        findings.push_back({Tone::Info, "It waits for " + awaitedBy(reader, execution) + '.'});
    else if (execution.waitsFor == WaitsFor::RateLimit)
        findings.push_back({Tone::Info, "It waits for its turn under the rate_limit of its task."});
    else if (execution.startAt > execution.now)
        findings.push_back({Tone::Info, "It was invoked for a later time, and starts in " +
                                            words::span(execution.startAt.value_or(execution.now) - execution.now) +
                                            '.'});
    else if (execution.aheadInLine)
        findings.push_back(
            {Tone::Info, "It waits for a slot of " +
                             (execution.concurrencyKey.value_or("").empty()
                                  ? "its task"
                                  : "the concurrency key " + inQuotes(execution.concurrencyKey.value_or(""))) +
                             (execution.aheadInLine == 0
                                  ? ", and is next in line."
                                  : ", with " + words::count(*execution.aheadInLine) + " before it in line.")});
    else if (execution.state == ExecutionState::Running)
        findings.push_back({Tone::Info, "It runs on " + execution.worker + '.'});
    if (execution.isHandled)
        findings.push_back({Tone::Neutral, "It has taken its on_failure steps."});
    else if (!execution.handledError.empty())
        findings.push_back(
            execution.finishedAt
                ? Trace::Finding{Tone::Warning,
                                 "Its on_failure steps have not all been taken. A retry goes on with them."}
                : Trace::Finding{Tone::Warning, "It is taking its on_failure steps, as " +
                                                    words::shortened(execution.handledError, 600) + '.'});
    if (execution.outdated && execution.state != ExecutionState::Completed)
        findings.push_back(
            {Tone::Neutral, "The workflow has changed since it started, and it keeps the old steps" +
                                std::string(execution.finishedAt ? " unless it is retried on today's version."
                                                                 : " unless it is moved.")});
    if (!execution.finishedAt && !execution.served)
        findings.push_back({Tone::Warning, "No worker that is alive serves " + execution.task + " on the queue " +
                                               execution.queue + ". It cannot go on until one does."});
    return findings;
}

Trace::Step stepOfRow(const StepRow& row) {
    const std::string took = words::span(row.finishedAt - row.startedAt);
    switch (row.kind) {
    case StepRecord::Error:
        return {row.step.empty() ? "Error" : "Error in " + row.step,
                ExecutionState::Failed,
                row.startedAt,
                {words::shortened(row.text, 600)}};
    case StepRecord::Retry:
    case StepRecord::Move:
    case StepRecord::LiveMove:
        return {(row.kind == StepRecord::LiveMove ? "Moved to today's version by "
                 : row.kind == StepRecord::Move   ? "Retried on today's version by "
                                                  : "Retried by ") +
                    row.step,
                {},
                row.startedAt,
                {words::shortened(row.text, 600)}};
    case StepRecord::Wait:
        return {row.step,
                row.eventId ? Comparison::Resumed : Comparison::TimedOut,
                row.startedAt,
                {"Waited " + took + (row.text.empty() ? "" : " for " + row.text)},
                linkTo(row.eventId)};
    case StepRecord::Sleep:
    case StepRecord::OpenSleep:
        return {row.step,
                row.isOpen ? ExecutionState::Waiting : ExecutionState::Completed,
                row.startedAt,
                {"Sleep of " + took}};
    case StepRecord::OpenWait:
        return {row.step, ExecutionState::Waiting, row.startedAt, {"For " + row.text}};
    case StepRecord::Skip:
        return {row.step, Status("skipped", Tone::Neutral), row.startedAt, {"It was retried from a later step"}};
    case StepRecord::Call:
        return {row.step,
                row.isOpen ? ExecutionState::Failed : ExecutionState::Completed,
                row.startedAt,
                {"Call, " + took + ", " + words::shortened(row.text, 600)},
                linkToEffect(row.effectKey)};
    case StepRecord::OpenCall: {
        const auto status = enumNamed<EffectStatus>(row.text);
        return {row.step,
                status,
                row.startedAt,
                {status == EffectStatus::Ambiguous ? "Its call waits for a decision" : "Its call is " + row.text},
                linkToEffect(row.effectKey, status)};
    }
    case StepRecord::Invoke:
        return {row.step,
                row.isOpen ? ExecutionState::Failed : ExecutionState::Completed,
                row.startedAt,
                {"Child, " + took + (row.text.empty() ? "" : ": " + row.text)},
                linkTo(row.child)};
    case StepRecord::OpenChild:
        return {row.step, {}, row.startedAt, {"Its child " + row.text}, linkTo(row.child)};
    case StepRecord::Loop:
        return {row.step,
                row.isOpen ? Status() : ExecutionState::Completed,
                row.startedAt,
                {"Loop, " + words::count(std::stoll(row.text), "round") + (row.isOpen ? " so far" : "")}};
    case StepRecord::Cancel:
        return {"Cancelled by an event", ExecutionState::Cancelled, row.startedAt, {}, linkTo(row.eventId)};
    default:
        const std::string result = row.text.empty() || row.text == "null" ? "" : ": " + row.text;
        return {row.step,
                ExecutionState::Completed,
                row.startedAt,
                {words::label(nameOf(row.kind)) + ", " + took + result},
                linkTo(row.eventId)};
    }
}

/// The time axis of an execution's bars. While it is live, its length goes up in leaps, so that the bars do not differ
/// at every refresh.
Duration axisOf(const ExecutionFacts& execution) {
    const auto exact = std::chrono::ceil<Duration>(execution.finishedAt.value_or(execution.now) - execution.createdAt);
    if (execution.finishedAt)
        return std::max(exact, Duration(1));
    using namespace std::chrono_literals;
    for (const Duration round : std::initializer_list<Duration>{2s, 4s, 10s, 20s, 40s, 1min, 2min, 4min, 10min, 20min,
                                                                40min, 1h, 2h, 4h, 8h, 12h, 24h}) {
        if (exact <= round)
            return round;
    }
    return std::chrono::ceil<std::chrono::days>(exact);
}

std::vector<Trace::Step> timelineOf(Reader& reader, const ExecutionFacts& execution) {
    const Timestamp start = execution.createdAt;
    const Timestamp end = execution.finishedAt.value_or(execution.now);
    const auto share = [&, axis = axisOf(execution)](Timestamp time) {
        return std::round(std::chrono::duration<double>(std::clamp(time, start, std::max(start, end)) - start) / axis *
                          200) /
               200;
    };
    std::vector<Trace::Step> steps{
        execution.parentId
            ? Trace::Step{"Invoked by " + execution.parentTask, {}, start, {}, linkTo(execution.parentId)}
            : Trace::Step{execution.eventId ? "Started by " + execution.event : "Invoked",
                          {},
                          start,
                          {},
                          linkTo(execution.eventId)}};
    std::vector<StepRow> rows = readRows(reader, StepsQuery{execution.id});
    const bool isWhole = rows.size() < StepsQuery::limit;
    if (!isWhole)
        steps.push_back({"Earlier steps are left out here"});
    // The time before its first step is most of the story when it stood in line.
    const Timestamp begun = !rows.empty() ? rows.front().startedAt : execution.waitingSince.value_or(end);
    if (isWhole && begun - start > std::chrono::seconds(1)) {
        steps.push_back({.title = execution.concurrencyKey ? "In line for a slot" : "Before its first step",
                         .lines = {words::span(std::chrono::floor<std::chrono::seconds>(begun - start))},
                         .from = 0,
                         .to = share(begun)});
    }
    const std::size_t recorded = rows.size();
    if (execution.waitingSince)
        rows.emplace_back().step = execution.waitStep;
    Branches branches(execution.workflow.parsed(), rows, isWhole, execution.state == ExecutionState::Completed);
    const auto addWhatCameBefore = [&](const std::string& name) {
        std::ranges::move(std::exchange(branches.before[name], {}), std::back_inserter(steps));
    };

    for (const StepRow& row : std::span(rows).first(recorded)) {
        addWhatCameBefore(row.step);
        Trace::Step& step = steps.emplace_back(stepOfRow(row));
        if (const auto known = branches.conditions.find(row.step);
            known != branches.conditions.end() && step.title == row.step) {
            step.title = splitAt(row.step, '.').front();
            if (!known->second.empty())
                step.lines.push_back("Taken, as it runs " + known->second);
        }
        step.from = share(row.startedAt);
        const bool lasts =
            row.kind == StepRecord::OpenCall || row.kind == StepRecord::OpenChild || row.kind == StepRecord::OpenWait;
        step.to = share(lasts && row.finishedAt == row.startedAt ? end : row.finishedAt);
    }
    addWhatCameBefore(execution.waitStep);
    std::ranges::move(branches.atTheEnd, std::back_inserter(steps));
    if (execution.waitingSince) {
        steps.push_back({.title = execution.waitStep,
                         .status = ExecutionState::Waiting,
                         .at = execution.waitingSince,
                         .lines = {"For " + awaitedBy(reader, execution)},
                         .link = Link::toRow(WaitFilter{.execution = execution.id}),
                         .from = share(*execution.waitingSince),
                         .to = share(end)});
    }
    if (execution.finishedAt)
        steps.push_back({"Finished", execution.state, end, {"After " + words::span(end - start)}});
    return steps;
}

} // namespace

Trace traceOf(const TraceSource& source, const ExecutionRow& row) {
    using Fact = Trace::Fact;
    const auto execution = readRow(source.reader, ExecutionFactsQuery{row.id});
    if (!execution)
        return {row.task, {}, {{Tone::Neutral, "Maintenance has removed this execution."}}};

    Trace trace{execution->task, execution->state, findingsOfExecution(source.reader, *execution)};
    trace.add(subjectsSection(source.reader, {.execution = row.id}));
    Trace::Section holders{.heading = "It waits behind"};
    for (const SlotHolder& holder : readRows(source.reader, SlotHoldersQuery{row.id}))
        holders.steps.push_back({execution->task, holder.state, holder.createdAt, {}, linkTo(holder.id)});
    trace.add(holders);
    trace.add({.heading = "Timeline", .steps = timelineOf(source.reader, *execution), .axis = axisOf(*execution)});
    const auto effects = readRows(source.reader, EffectFactsQuery{.execution = row.id});
    trace.add({.heading = "Deliveries", .steps = stepsOfEffects(source.reader, effects)});
    trace.addJson("Input", execution->input.text);
    trace.addJson("Result", execution->result.text);
    trace.addJson("Metadata", execution->metadata.text);
    trace.add(
        {.heading = "Identity",
         .facts = {
             {"Task", execution->task, {}, false, TaskPlace{execution->task}},
             Fact::code("Execution id", execution->id.text()),
             Fact::code("Dedupe key", execution->dedupeKey),
             {"Queue", execution->queue},
             {"Revision", execution->revision ? std::to_string(*execution->revision) : ""},
             {"Concurrency key", execution->concurrencyKey.value_or("")},
             {"Cancelled on", execution->finishedAt ? "" : awaitedBy(source.reader, *execution, true)},
             {"Problem", execution->problem ? "Others with this cause" : "", {}, false, linkTo(execution->problem)},
             Fact::when("Times out", execution->timesOutAt),
             Fact::when("Due", execution->runAt)}});
    return trace;
}

Trace traceOf(const TraceSource& source, const WaitRow& row) {
    using Fact = Trace::Fact;
    const auto execution = readRow(source.reader, ExecutionFactsQuery{row.executionId, row.step});
    const Fact link = Fact::id("Execution", std::optional(row.executionId));
    if (!execution || execution->waitStep != row.step)
        return {row.task,
                execution ? execution->state : Status(),
                {{Tone::Good, "This wait has ended."}},
                {{.facts = {link}}}};

    Trace trace{execution->task + " · " + row.step, ExecutionState::Waiting,
                findingsOfExecution(source.reader, *execution)};
    Trace::Section misses{.heading = "Near misses"};
    for (const NearMiss& miss : readRows(source.reader, NearMissesQuery{row.executionId})) {
        misses.steps.push_back({.title = execution->waitEvent,
                                .status = Comparison::Differs,
                                .at = miss.emittedAt,
                                .lines = describeDifferences(miss.differences),
                                .link = linkTo(miss.id),
                                .resumesWith = miss.id});
    }
    if (misses.steps.empty())
        misses.note = "No recent " + execution->waitEvent + " event has come close.";
    trace.add(misses);
    trace.add({.heading = "Wait",
               .facts = {Fact::when("Since", row.createdAt),
                         row.deadline == Timestamp::max() ? Fact{"Times out", "never"}
                                                          : Fact::when("Times out", row.deadline),
                         link}});
    trace.addJson("Filter", execution->waitFilter.text);
    trace.addJson("Input", execution->input.text);
    return trace;
}

} // namespace signalbox
