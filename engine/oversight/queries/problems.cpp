#include "signalbox/oversight/queries/problems.h"

#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/executions.h"
#include "signalbox/oversight/queries/sources.h"
#include "signalbox/oversight/queries/words.h"

namespace signalbox {
namespace {

struct Remedy {
    const char* inShort;
    const char* inFull;
};

Remedy remedyOfFailedEffects(const ProblemRow& problem) {
    const std::int64_t code = problem.code.value_or(0);
    if (code == 401 || code == 403 || code == 407 || code == 530 || code == 535)
        return {"Renew credentials, retry",
                "The receiver refuses the channel's credentials. Renew them, then retry these."};
    if (code == 404 || code == 405 || code == 410 || (code >= 300 && code < 400))
        return {"Check the URL, retry", "The receiver is not at the channel's URL. Correct it, then retry these."};
    if (code == 408 || code == 429 || code == 503 || (code == 0 && problem.cause.starts_with("no attempts are left")))
        return {"Retry once it is back", "The receiver did not take them in all the attempts that the channel allows. "
                                         "Retry these once it is back."};
    if (code == 0)
        return {"Mend it, then replay",
                "These could not be sent. A replay uses the route's message of today, and a retry the old one."};
    return {"Retry or discard",
            "The receiver refused what they say. Retry these if it has changed its mind, or else discard them."};
}

Remedy remedyOf(const ProblemRow& problem) {
    if (problem.kind == ProblemKind::Ambiguous)
        return {"Reconcile with its log",
                "These may or may not have arrived. The receiver's log tells which: reconcile with it."};
    if (problem.kind == ProblemKind::Paused)
        return {"Resume it", "Nothing on it is left to settle. Resume the channel once its cause is mended."};
    if (problem.kind == ProblemKind::Quarantine)
        return {"Mend it, then admit", "These are authentic, but could not become events. Change the source or the "
                                       "event's schema, then admit them."};
    if (problem.kind == ProblemKind::Refused)
        return {"Have them sent again", "These were answered 503 and are not stored. Unless their sender retries by "
                                        "itself, have it redeliver what it sent in this time, then acknowledge this."};
    if (problem.kind == ProblemKind::Mistyped)
        return {"Mend the emitter", "A value of another type matches no filter, so a route or wait may have missed "
                                    "these. Mend the emitter, emit again what matters, then acknowledge this."};
    if (problem.kind == ProblemKind::Failed)
        return remedyOfFailedEffects(problem);
    if (problem.outdated)
        return {"Retry on today's version", "The workflow has changed since these started. Retry them on today's "
                                            "version, which keeps their finished steps."};
    return {"Mend it, then retry", "Mend the task or what it depends on, then retry these from the failed step."};
}

} // namespace

std::string ProblemRow::amount() const {
    if (kind == ProblemKind::Mistyped)
        return words::count(count, "event");
    return kind == ProblemKind::Execution ? words::count(count, "execution")
                                          : words::count(count, "delivery", "deliveries");
}

std::string ProblemRow::remedy() const {
    return remedyOf(*this).inShort;
}

std::string ProblemRow::advice() const {
    const std::string behind =
        held > 0
            ? ' ' + words::count(held.value_or(0), "later delivery waits", "later deliveries wait") + " behind them."
            : "";
    return remedyOf(*this).inFull + behind +
           (paused && kind != ProblemKind::Paused ? " Nothing is sent until " + subject + " is resumed." : "");
}

Link ProblemRow::rows() const {
    if (kind == ProblemKind::Execution)
        return ExecutionFilter{.problem = id};
    if (kind == ProblemKind::Quarantine)
        return QuarantineFilter{.problem = id};
    if (kind == ProblemKind::Refused)
        return {};
    if (kind == ProblemKind::Paused)
        return EffectFilter{.channel = subject, .status = {EffectStatus::Pending}};
    if (kind == ProblemKind::Mistyped)
        return EventFilter{.name = subject, .since = firstAt, .until = lastAt + Duration(1)};
    const EffectStatus status = kind == ProblemKind::Ambiguous ? EffectStatus::Ambiguous : EffectStatus::Failed;
    return EffectFilter{.problem = id, .channel = subject, .status = {status}};
}

} // namespace signalbox
