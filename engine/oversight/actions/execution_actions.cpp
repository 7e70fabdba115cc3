#include "signalbox/oversight/actions/execution_actions.h"

#include "signalbox/database/sql_files.h"
#include "signalbox/oversight/queries/execution_parts.h"
#include "signalbox/oversight/queries/words.h"

#include <map>

namespace signalbox {
namespace {

constexpr std::string_view onAnOlderVersion = ", on an older version";

Target targetOfExecution(const ExecutionRow& row) {
    return {row.id.text(), (nameOf(row.state) + " in " + row.task).append(row.outdated ? onAnOlderVersion : "")};
}

void warnOfOlderVersions(const Targets& targets, Report& report) {
    std::int64_t outdated = 0;
    for (const Report::Line& place : targets.places())
        outdated += place.text.ends_with(onAnOlderVersion) ? place.count : 0;
    if (outdated == 0)
        return;
    report.tone = std::max(report.tone, Tone::Warning);
    report.summary += (report.summary.empty() ? "" : " ") +
                      words::count(outdated, "execution keeps", "executions keep") +
                      " the steps of an older version, and may fail as before. Retry on today's version (--latest) "
                      "for the mended ones.";
}

/// Throws NotFound if a workflow has no such step.
void checkRetry(const Operator& actor, const Targets& targets, const std::optional<std::string>& from, Report& report) {
    std::int64_t undone = 0;
    Progress unseen;
    targets.forEachBatch(unseen, [&](const Targets::Batch& ids) {
        const Result found = actor.forReading().query(sqlFile("queries/retry_preview.sql"), ids, from);
        if (!found[0]["lacking"].isNull())
            throw NotFound(found[0]["lacking"].text() + " has no step " + inQuotes(from.value_or("")) + " to run from");
        undone += found[0]["undone"].integer();
    });
    if (undone == 0)
        return;
    report.tone = std::max(report.tone, Tone::Warning);
    report.remarks.push_back(words::count(undone, "execution has taken its", "executions have taken their") +
                             " on_failure steps, such as a refund. A retry does not take those back.");
}

/// A step that sent something and has been renamed would run once more.
Report previewOnLatest(const Operator& actor, const Targets& targets, Progress& progress,
                       const std::optional<std::string>& from) {
    std::map<std::string, std::int64_t> dropped;
    LibpqReader reader(actor.forReading());
    Report report = targets.forEachBatch(progress, [&](const Targets::Batch& ids) {
        reader.snapshot([&] {
            for (const OutdatedStep& step : readRows(reader, OutdatedStepsQuery{idsAs<ExecutionId>(ids)}))
                dropped[step.name] += step.count;
        });
    });
    report.lines = targets.places();
    for (const auto& [step, count] : dropped)
        report.remarks.push_back(words::count(count, "execution has", "executions have") + " done the step " + step +
                                 ", which today's version lacks. If it has only been renamed, it is done again.");
    checkRetry(actor, targets, from, report);
    return report;
}

Report previewOfLatest(const Operator& actor, const Targets& targets, Progress& progress) {
    return previewOnLatest(actor, targets, progress, {});
}

std::string placeOf(const WaitRow& row) {
    return "of " + row.task + ", waiting for " + row.eventName;
}

} // namespace

ListAction<ExecutionFilter> retryExecutionsAction() {
    BulkAction action{.title = "Retry {}",
                      .singular = "execution",
                      .plural = "executions",
                      .consequence = "Those that failed or were cancelled go on from their first unfinished step.",
                      .button = "Retry",
                      .alternative = [] { return retryOnLatestAction().action; },
                      .alternativeName = "On today's version of the workflow"};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().retryExecutions(idsAs<ExecutionId>(ids), note), {}};
    };
    action.preview = [](const Operator& actor, const Targets& targets, Progress&) {
        Report report{.lines = targets.places()};
        warnOfOlderVersions(targets, report);
        checkRetry(actor, targets, {}, report);
        return report;
    };
    action.run = [retry = action.inBatches("Retried {}", step).run](const Operator& actor, const Targets& targets,
                                                                    const std::string& note, Progress& progress) {
        Report report = retry(actor, targets, note, progress);
        warnOfOlderVersions(targets, report);
        return report;
    };
    return {action, targetOfExecution, {.status = {ExecutionState::Failed, ExecutionState::Cancelled}}};
}

ListAction<ExecutionFilter> retryOnLatestAction() {
    const BulkAction action{.title = "Retry {} on today's version",
                            .singular = "execution",
                            .plural = "executions",
                            .consequence = "They start again on the workflow as it is now. Finished steps whose id and "
                                           "kind are unchanged are kept, so these send nothing twice.",
                            .button = "Retry",
                            .preview = previewOfLatest};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().retryExecutionsOnLatest(idsAs<ExecutionId>(ids), note), {}};
    };
    return {action.inBatches("Retried {} on today's version", step), targetOfExecution,
            retryExecutionsAction().appliesTo};
}

ListAction<ExecutionFilter> retryFromAction(const std::string& step) {
    BulkAction action{.title = "Run {} again from " + (step.empty() ? "a step" : step),
                      .singular = "execution",
                      .plural = "executions",
                      .consequence =
                          "They take that step and the later ones on today's version, and may send messages. What "
                          "has been delivered is not sent again, and its stored reply is used.",
                      .button = "Run again",
                      .isRisky = true,
                      .withText = [](const std::string& text) { return retryFromAction(text).action; },
                      .textName = "From step",
                      .textHint = "The id of a step",
                      .needsText = true};
    if (!step.empty())
        action.preview = [step](const Operator& actor, const Targets& targets, Progress& progress) {
            return previewOnLatest(actor, targets, progress, step);
        };
    const auto batch = [step](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().retryExecutionsFrom(idsAs<ExecutionId>(ids), step, note), {}};
    };
    return {action.inBatches("Ran {} again", batch),
            [](const ExecutionRow& row) {
                return Target{row.id.text(), nameOf(row.state) + " in " + row.task};
            },
            {.status = {ExecutionState::Completed, ExecutionState::Failed, ExecutionState::Cancelled}}};
}

ListAction<ExecutionFilter> moveExecutionsAction() {
    const BulkAction action{.title = "Move {} to today's version",
                            .singular = "execution",
                            .plural = "executions",
                            .consequence =
                                "They keep the steps whose id and kind are unchanged. A step that they have come past "
                                "without taking it is taken now, which may send messages.",
                            .button = "Move",
                            .isRisky = true,
                            .preview = previewOfLatest};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().moveExecutions(idsAs<ExecutionId>(ids), note), {}};
    };
    return {action.inBatches("Moved {} to today's version", step), targetOfExecution,
            cancelExecutionsAction().appliesTo, [](const ExecutionRow& row) { return row.outdated; }};
}

ListAction<ExecutionFilter> cancelExecutionsAction() {
    const BulkAction action{.title = "Cancel {}",
                            .singular = "execution",
                            .plural = "executions",
                            .consequence = "They stop waiting and run no further step. What they have sent stays sent.",
                            .button = "Cancel executions",
                            .isRisky = true};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().cancelExecutions(idsAs<ExecutionId>(ids), note), {}};
    };
    return {action.inBatches("Cancelled {}", step),
            targetOfExecution,
            {.status = {ExecutionState::Ready, ExecutionState::Running, ExecutionState::Waiting}}};
}

ListAction<WaitFilter> cancelWaitsAction() {
    return {cancelExecutionsAction().action, [](const WaitRow& row) {
                return Target{row.executionId.text(), placeOf(row)};
            }};
}

ListAction<WaitFilter> timeOutWaitsAction() {
    const BulkAction action{.title = "Time out {} now",
                            .singular = "wait",
                            .plural = "waits",
                            .consequence =
                                "Each execution goes on as if its time had run out, which may send messages.",
                            .button = "Time out",
                            .isRisky = true};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().timeOutWaits(idsAs<std::int64_t>(ids), note), {}};
    };
    return {action.inBatches("Timed out {}", step), [](const WaitRow& row) {
                return Target{std::to_string(row.id), placeOf(row)};
            }};
}

} // namespace signalbox
