#include "signalbox/oversight/actions/problem_actions.h"

namespace signalbox {

ListAction<ProblemFilter> acknowledgeAction() {
    const BulkAction action{.title = "Acknowledge {}",
                            .singular = "problem",
                            .plural = "problems",
                            .consequence = "Its rows stay as they are. Failures no longer ask for attention, until "
                                           "there is another like them. Ambiguous deliveries still need a decision.",
                            .button = "Acknowledge"};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().acknowledgeProblems(idsAs<ProblemId>(ids), note), {}};
    };
    return {action.inBatches("Acknowledged {}", step),
            [](const ProblemRow& row) {
                return Target{row.id.text(), "of " + row.amount() + " on " + row.subject + ": " + row.cause};
            },
            {},
            [](const ProblemRow& row) { return !row.acknowledgedAt; }};
}

} // namespace signalbox
