#include "signalbox/oversight/queries/health.h"

#include "signalbox/oversight/queries/definitions.h"
#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/executions.h"
#include "signalbox/oversight/queries/problems.h"
#include "signalbox/oversight/queries/sources.h"

namespace signalbox {

Link backlogOf(const std::string& queue) {
    if (queue == "internal")
        return EventFilter{.status = {EventOutcome::Queued}};
    return ExecutionFilter{.queue = queue, .status = {ExecutionState::Ready}};
}

Link FindingRow::rows() const {
    using enum FindingKind;
    switch (kind) {
    case NotAdopted:
        return EffectFilter{.status = {EffectStatus::Pending}};
    case NoWorker:
    case Lock:
    case Worker:
        // The events of which something is still to be done.
        return EventFilter{.status = {EventOutcome::Queued, EventOutcome::Pending}};
    case TableTrigger:
        return DefinitionFilter{};
    case ChannelFailing:
        return EffectFilter{.channel = subject,
                            .status = {EffectStatus::Pending, EffectStatus::Ambiguous, EffectStatus::Failed}};
    case ChannelPaused:
    case ChannelBlocked:
    case ChannelStalled:
    case ChannelBehind:
        return EffectFilter{.channel = subject, .status = {EffectStatus::Pending}};
    case QueuePaused:
    case QueueStalled:
    case QueueBehind:
        return backlogOf(subject);
    case TaskUnserved:
        return ExecutionFilter{.task = subject, .status = {ExecutionState::Ready}};
    case Ambiguous:
    case VerifyBroken:
        return EffectFilter{.channel = subject, .status = {EffectStatus::Ambiguous}};
    case FailedEffects:
        return EffectFilter{.channel = subject, .status = {EffectStatus::Failed}};
    case Quarantine:
        return QuarantineFilter{.source = subject};
    case RefusedDeliveries:
        return ProblemFilter{.status = {ProblemKind::Refused}};
    case MistypedEvents:
        return ProblemFilter{.status = {ProblemKind::Mistyped}};
    case FailedExecutions:
        return ExecutionFilter{.task = subject, .status = {ExecutionState::Failed}};
    case FailedDispatches:
        break;
    }
    return EventFilter{.status = {EventOutcome::DispatchFailed}};
}

} // namespace signalbox
