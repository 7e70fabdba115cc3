#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/change_traces.h"
#include <algorithm>

namespace signalbox {
namespace {

void addSamples(Trace::Section& section, const Backtest::Group& group, const Status& status) {
    for (const Backtest::Sample& sample : group.samples)
        section.steps.push_back(
            {sample.name, status, sample.emittedAt, {sample.text}, linkTo(std::optional(sample.id))});
}

void addExecutions(Trace::Section& section, const std::string& title, const Backtest::Group& group,
                   const Status& status) {
    for (const Backtest::ExecutionSample& sample : group.executions)
        section.steps.push_back({title, status, sample.createdAt, {sample.text}, linkTo(std::optional(sample.id))});
}

/// The review leads with these.
void addSteps(Trace& trace, const std::string& name, const Backtest::Target& workflow) {
    Trace::Section section{"Steps of " + name, words::count(workflow.executions, "stored execution") +
                                                   " tried, of which " + words::count(workflow.executionsUnchanged) +
                                                   " would go as today."};
    for (const auto& step : workflow.steps) {
        const auto say = [&](const Backtest::Group& group, const Status& status, const std::string& would) {
            if (group.count == 0)
                return;
            trace.findings.push_back(
                {status.tone, words::count(group.count, "execution") + " would " + would + " `" + step.first + "` in " +
                                  name + (status.name == "fails" ? ": " + group.executions.front().text : "") + '.'});
            addExecutions(section, step.first, group, status);
        };
        say(step.second.removed, {"skipped", Tone::Bad}, "skip");
        say(step.second.failing, {"fails", Tone::Bad}, "fail at");
        say(step.second.changed, {"changed", Tone::Warning}, "do something else at");
        say(step.second.added, {"added", Tone::Warning}, "also take");
    }
    if (workflow.unjudged.count > 0)
        trace.findings.push_back(
            {Tone::Warning, words::count(workflow.unjudged.count, "execution") + " of " + name +
                                " could not be judged to the end: " + workflow.unjudged.executions.front().text + '.'});
    addExecutions(section, "Not judged", workflow.unjudged, {});
    trace.add(std::move(section));
}

void addTarget(Trace& trace, const std::string& name, const Backtest::Target& target, bool isChannel) {
    const auto say = [&](Tone tone, std::int64_t count, const std::string& which) {
        if (count > 0)
            trace.findings.push_back({tone, name + (isChannel ? " would have got " : " would have started on ") +
                                                words::count(count) + ' ' + which +
                                                (count == 1 ? " event." : " events.")});
    };
    say(Tone::Warning, target.removed.count, "fewer");
    say(Tone::Info, target.added.count, "more");
    if (target.unfilled.count > 0)
        trace.findings.push_back({Tone::Bad, words::count(target.unfilled.count, "event") + " would have failed at " +
                                                 name + (target.unfilled.count > 1 ? ". The latest: " : ": ") +
                                                 target.unfilled.samples.front().text + '.'});
    Trace::Section section{(isChannel ? "Channel " : "Workflow ") + name,
                           words::count(target.added.count) + " added, " + words::count(target.removed.count) +
                               " removed, " + words::count(target.unchanged.count) + " unchanged." +
                               (target.isShaped ? " A digest or a throttle would make fewer sends of them." : "")};
    addSamples(section, target.unfilled, {"cannot_be_filled", Tone::Bad});
    addSamples(section, target.removed, {"removed", Tone::Warning});
    addSamples(section, target.added, {"added", Tone::Info});
    trace.add(std::move(section));
}

} // namespace

Trace traceOf(const Backtest& backtest) {
    Trace trace{words::count(backtest.events, "stored event") + " tried"};
    for (const auto& [name, workflow] : backtest.workflows) {
        if (workflow.executions > 0)
            addSteps(trace, name, workflow);
    }
    for (const auto& [name, group] : backtest.refused) {
        trace.findings.push_back({Tone::Bad, "The new schema of " + name + " would have refused " +
                                                 words::count(group.count, "event") + '.'});
        Trace::Section section{"Event " + name};
        addSamples(section, group, {"refused", Tone::Bad});
        trace.add(std::move(section));
    }
    Trace::Section same{"Unchanged"};
    for (const bool isChannel : {true, false}) {
        for (const auto& [name, target] : isChannel ? backtest.channels : backtest.workflows) {
            if (target.differs())
                addTarget(trace, name, target, isChannel);
            else if (target.unchanged.count > 0 && target.executions == 0)
                same.steps.push_back({name + ": " + words::count(target.unchanged.count, "event"),
                                      {},
                                      {},
                                      {target.unchanged.samples.front().text}});
        }
    }
    trace.add(std::move(same));
    if (backtest.stopped)
        trace.findings.push_back({Tone::Warning, "It was stopped, so this covers only the last " +
                                                     words::span(backtest.until - backtest.since) + '.'});
    else if (backtest.events == 0 && trace.sections.empty())
        trace.findings.push_back({Tone::Neutral, "No event of that time is stored, so this shows nothing."});
    else if (trace.findings.empty())
        trace.findings.push_back({Tone::Good, "Every event would have gone where it goes today."});
    std::ranges::stable_sort(trace.findings, std::greater(), &Trace::Finding::tone);
    return trace;
}

} // namespace signalbox
