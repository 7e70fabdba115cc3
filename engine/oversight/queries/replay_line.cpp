#include "signalbox/oversight/queries/replay_line.h"

#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/executions.h"

namespace signalbox {

ReplayLine lineOfReplay(const ReplayItem& item, const ReplayOptions& options) {
    const std::string& target = item.target;
    const std::string be = options.dryRun ? "would be " : "";
    const EffectFilter sent{.channel = target};
    const ExecutionFilter executions{.task = target};
    switch (item.outcome) {
    case ReplayOutcome::Queued:
        return {.text = be + "sent to " + target + " for the first time", .rows = sent};
    case ReplayOutcome::Requeued:
        return {.text = be + "sent to " + target + " again, having certainly failed", .rows = sent};
    case ReplayOutcome::Suppressed:
        return {.text = be + "suppressed on " + target + ": " + item.reason,
                .rows = EffectFilter{
                    .replay = options.id, .channel = target, .status = {EffectStatus::DuplicateSuppressed}}};
    case ReplayOutcome::Started:
        return {.text = be + "started in " + target, .rows = executions};
    case ReplayOutcome::Continued:
        return {.text = be + "continued in " + target + " from the failed step", .rows = executions};
    case ReplayOutcome::Undispatched:
        return {.text = be + "left for " + target + " to get when dispatch catches up", .rows = {}};
    case ReplayOutcome::AlreadyRun:
        break;
    }
    return {.text = "already run by " + target, .rows = executions};
}

} // namespace signalbox
