#include "signalbox/actions/execution_actions.h"

namespace signalbox {
namespace {

Target targetOfExecution(const ExecutionRow& row) {
    return {row.id.text(), nameOf(row.state) + " in " + row.task};
}

std::string placeOf(const WaitRow& row) {
    return "of " + row.task + ", waiting for " + row.eventName;
}

} // namespace

ListAction<ExecutionFilter> retryExecutionsAction() {
    const BulkAction action{.title = "Retry {}",
                            .singular = "execution",
                            .plural = "executions",
                            .consequence =
                                "Those that failed or were cancelled go on from their first unfinished step.",
                            .button = "Retry"};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().retryExecutions(idsAs<ExecutionId>(ids), note), {}};
    };
    return {action.inBatches("Retried {}", step),
            targetOfExecution,
            {.status = {ExecutionState::Failed, ExecutionState::Cancelled}}};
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
