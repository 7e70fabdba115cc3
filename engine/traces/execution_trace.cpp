#include "signalbox/queries/execution_parts.h"
#include "signalbox/queries/words.h"
#include "signalbox/traces/traces.h"

#include <algorithm>
#include <cmath>

namespace signalbox {
namespace {

std::string awaitedBy(const ExecutionFacts& execution) {
    const std::string filter = words::shortened(words::filter(execution.waitFilter.parsed()), 400);
    return execution.waitEvent + (filter.empty() ? "" : " with " + filter);
}

std::vector<Trace::Finding> findingsOfExecution(const ExecutionFacts& execution) {
    std::vector<Trace::Finding> findings;
    if (execution.state == ExecutionState::Failed)
        findings.push_back({Tone::Bad, "It failed: " + words::shortened(execution.error, 1000)});
    else if (execution.state == ExecutionState::Cancelled)
        findings.push_back({Tone::Neutral, "It was " + words::shortened(execution.error, 1000) + '.'});
    else if (!execution.waitStep.empty())
        findings.push_back({Tone::Info, "It waits for " + awaitedBy(execution) + '.'});
    else if (execution.state == ExecutionState::Running)
        findings.push_back({Tone::Info, "It runs on " + execution.worker + '.'});
    if (execution.outdated && execution.state != ExecutionState::Completed)
        findings.push_back(
            {Tone::Neutral, "The workflow has changed since it started, and it keeps the old steps" +
                                std::string(execution.finishedAt ? " unless it is retried on today's version." : ".")});
    if (!execution.finishedAt && !execution.served)
        findings.push_back({Tone::Warning, "No worker that is alive serves " + execution.task + " on the queue " +
                                               execution.queue + ". It cannot go on until one does."});
    return findings;
}

Trace::Step stepOfRow(const StepRow& row, Timestamp now) {
    const std::string took = words::span(row.finishedAt - row.startedAt);
    switch (row.kind) {
    case StepRecord::Error:
        return {row.step.empty() ? "Error" : "Error in " + row.step,
                ExecutionState::Failed,
                row.startedAt,
                {words::shortened(row.text, 600)}};
    case StepRecord::Retry:
    case StepRecord::Move:
        return {(row.kind == StepRecord::Move ? "Retried on today's version by " : "Retried by ") + row.step,
                {},
                row.startedAt,
                {words::shortened(row.text, 600)}};
    case StepRecord::Wait:
        return {row.step,
                row.eventId ? Comparison::Resumed : Comparison::TimedOut,
                row.startedAt,
                {"Waited " + took},
                linkTo(row.eventId)};
    case StepRecord::Sleep:
        return {row.step,
                row.finishedAt > now ? ExecutionState::Waiting : ExecutionState::Completed,
                row.startedAt,
                {"Sleep of " + took}};
    default:
        const std::string result = row.text.empty() || row.text == "null" ? "" : ": " + row.text;
        return {row.step,
                ExecutionState::Completed,
                row.startedAt,
                {words::label(nameOf(row.kind)) + ", " + took + result}};
    }
}

std::vector<Trace::Step> timelineOf(Reader& reader, const ExecutionFacts& execution) {
    const Timestamp start = execution.createdAt;
    const Timestamp end = execution.finishedAt.value_or(execution.now);
    // Coarse, so that the bars of an open execution do not differ at every refresh.
    const auto share = [&](Timestamp time) {
        const double exact =
            std::chrono::duration<double>(time - start) / std::max(end - start, Timestamp::duration(1));
        return std::round(std::clamp(exact, 0.0, 1.0) * 50) / 50;
    };
    std::vector<Trace::Step> steps{
        {execution.eventId ? "Started by " + execution.event : "Invoked", {}, start, {}, linkTo(execution.eventId)}};
    for (const StepRow& row : readRows(reader, StepsQuery{execution.id})) {
        Trace::Step& step = steps.emplace_back(stepOfRow(row, execution.now));
        step.from = share(row.startedAt);
        step.to = share(row.finishedAt);
    }
    if (execution.waitingSince) {
        steps.push_back({.title = execution.waitStep,
                         .status = ExecutionState::Waiting,
                         .at = execution.waitingSince,
                         .lines = {"For " + awaitedBy(execution)},
                         .link = Link::toRow(WaitFilter{.execution = execution.id}),
                         .from = share(*execution.waitingSince),
                         .to = 1});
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

    Trace trace{execution->task, execution->state, findingsOfExecution(*execution)};
    trace.add({.heading = "Timeline", .steps = timelineOf(source.reader, *execution)});
    const auto effects = readRows(source.reader, EffectFactsQuery{.execution = row.id});
    trace.add({.heading = "Deliveries", .steps = stepsOfEffects(source.reader, effects)});
    trace.addJson("Input", execution->input.text);
    trace.addJson("Result", execution->result.text);
    trace.addJson("Metadata", execution->metadata.text);
    trace.add(
        {.heading = "Identity",
         .facts = {
             Fact::code("Execution id", execution->id.text()),
             Fact::code("Dedupe key", execution->dedupeKey),
             {"Queue", execution->queue},
             {"Problem", execution->problem ? "Others with this cause" : "", {}, false, linkTo(execution->problem)},
             Fact::when("Due", execution->runAt)}});
    return trace;
}

Trace traceOf(const TraceSource& source, const WaitRow& row) {
    using Fact = Trace::Fact;
    const auto execution = readRow(source.reader, ExecutionFactsQuery{row.executionId});
    const Fact link = Fact::id("Execution", std::optional(row.executionId));
    if (!execution || execution->waitStep != row.step)
        return {row.task,
                execution ? execution->state : Status(),
                {{Tone::Good, "This wait has ended."}},
                {{.facts = {link}}}};

    Trace trace{execution->task + " · " + row.step, ExecutionState::Waiting, findingsOfExecution(*execution)};
    Trace::Section misses{.heading = "Near misses"};
    for (const NearMiss& miss : readRows(source.reader, NearMissesQuery{row.executionId})) {
        misses.steps.push_back({.title = row.eventName,
                                .status = Comparison::Differs,
                                .at = miss.emittedAt,
                                .lines = describeDifferences(miss.differences),
                                .link = linkTo(miss.id),
                                .resumesWith = miss.id});
    }
    if (misses.steps.empty())
        misses.note = "No recent " + row.eventName + " event has come close.";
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
