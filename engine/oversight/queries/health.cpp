#include "signalbox/oversight/queries/health.h"

#include "signalbox/core/text.h"
#include "signalbox/oversight/queries/definitions.h"
#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/executions.h"
#include "signalbox/oversight/queries/problems.h"
#include "signalbox/oversight/queries/schedules.h"
#include "signalbox/oversight/queries/sources.h"
#include "signalbox/oversight/queries/status.h"
#include "signalbox/oversight/queries/tasks.h"
#include "signalbox/oversight/queries/words.h"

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
    case HeldEffects:
        return EffectFilter{.channel = subject, .status = {EffectStatus::Pending}};
    case QueuePaused:
    case QueueStalled:
    case QueueBehind:
        return backlogOf(subject);
    case TaskUnserved:
        return ExecutionFilter{.task = subject, .status = {ExecutionState::Ready}};
    case TaskBehind:
        return ExecutionFilter{.task = subject, .waitsFor = WaitsFor::Slot};
    case HeldExecutions:
        return ExecutionFilter{.task = subject, .status = {ExecutionState::Waiting}};
    case ScheduleStuck:
        return ScheduleFilter{.schedule = subject};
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

Link FindingRow::place() const {
    using enum FindingKind;
    if (isAboutAChannel() || kind == HeldEffects)
        return ChannelPlace{subject};
    if (kind == TaskBehind || kind == HeldExecutions || kind == TaskUnserved)
        return TaskPlace{subject};
    // The Overview has the workers, and the buttons that fit.
    if (kind == NotAdopted || kind == NoWorker || kind == Lock || kind == Worker)
        return OverviewPlace{};
    return rows();
}

std::string OpenWorkRow::amount() const {
    return kind == WorkKind::Effect ? words::count(count, "delivery", "deliveries")
                                    : words::count(count, lowerCase(words::label(nameOf(kind))));
}

Link OpenWorkRow::place() const {
    switch (kind) {
    case WorkKind::Execution:
    case WorkKind::Debounce:
        return TaskPlace{subject};
    case WorkKind::Fallback:
    case WorkKind::Alert:
        return EffectFilter{.route = subject};
    case WorkKind::Effect:
    case WorkKind::MutedAlert:
        return ChannelPlace{subject};
    case WorkKind::Tick:
        return ScheduleFilter{.schedule = subject};
    case WorkKind::Event:
        break;
    }
    const EventOutcome outcome = waitsFor == WaitsFor::Person ? EventOutcome::DispatchFailed : EventOutcome::Queued;
    return EventFilter{.name = subject, .status = {outcome}};
}

std::string inWords(WaitsFor reason) {
    switch (reason) {
    case WaitsFor::Running:
        return "its code to return";
    case WaitsFor::Event:
        return "an event";
    case WaitsFor::EarlierEffect:
        return "an earlier delivery";
    case WaitsFor::Digest:
        return "its digest";
    case WaitsFor::RateLimit:
    case WaitsFor::Receiver:
        return "the " + joined(splitAt(nameOf(reason), '_'), " ");
    default:
        return "a " + joined(splitAt(nameOf(reason), '_'), " ");
    }
}

} // namespace signalbox
