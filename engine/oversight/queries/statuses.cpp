#include "signalbox/oversight/queries/statuses.h"

#include <algorithm>

namespace signalbox {
namespace {

template <typename Enum>
struct Tones {
    std::initializer_list<Enum> info = {};
    std::initializer_list<Enum> good = {};
    std::initializer_list<Enum> warning = {};
    std::initializer_list<Enum> bad = {};
};

template <typename Enum>
Tone among(Enum value, const Tones<Enum>& tones) {
    const auto isIn = [value](std::initializer_list<Enum> values) { return std::ranges::count(values, value) > 0; };
    return isIn(tones.bad)       ? Tone::Bad
           : isIn(tones.warning) ? Tone::Warning
           : isIn(tones.good)    ? Tone::Good
           : isIn(tones.info)    ? Tone::Info
                                 : Tone::Neutral;
}

} // namespace

Tone toneOf(EffectStatus status) {
    using enum EffectStatus;
    return among(status, {.info = {Pending}, .good = {Delivered}, .warning = {Ambiguous}, .bad = {Failed}});
}

Tone toneOf(Outcome outcome) {
    using enum Outcome;
    return among(outcome, {.good = {Delivered}, .warning = {NotSent, Unclear}, .bad = {Rejected}});
}

Tone toneOf(DispatchState state) {
    return among(state, {.info = {DispatchState::Queued}, .bad = {DispatchState::Failed}});
}

Tone toneOf(EventOutcome outcome) {
    using enum EventOutcome;
    return among(outcome, {.info = {Queued, Pending},
                           .good = {Delivered, Started, Resumed},
                           .warning = {Ambiguous},
                           .bad = {DispatchFailed, Failed}});
}

Tone toneOf(ExecutionState state) {
    using enum ExecutionState;
    return among(state, {.info = {Ready, Running, Waiting}, .good = {Completed}, .bad = {Failed}});
}

Tone toneOf(WaitState state) {
    return state == WaitState::NoWorker ? Tone::Warning : Tone::Info;
}

Tone toneOf(InboxState state) {
    return state == InboxState::Unread ? Tone::Info : Tone::Neutral;
}

Tone toneOf(FlowState state) {
    using enum FlowState;
    return among(state, {.good = {Active}, .warning = {Paused}, .bad = {Blocked, Failing, Stalled}});
}

Tone toneOf(Verdict verdict) {
    return among(verdict, {.good = {Verdict::Ok}, .warning = {Verdict::Attention}, .bad = {Verdict::Failing}});
}

Tone toneOf(ProblemKind kind) {
    using enum ProblemKind;
    return among(kind, {.warning = {Ambiguous, Quarantine, Mistyped, Paused}, .bad = {Failed, Execution, Refused}});
}

Tone toneOf(WorkerState state) {
    return among(state, {.good = {WorkerState::Alive}, .warning = {WorkerState::Late}, .bad = {WorkerState::Lost}});
}

Tone toneOf(WaitsFor reason) {
    using enum WaitsFor;
    return among(reason, {.info = {Worker, Running, Slot, EarlierEffect, RateLimit},
                          .warning = {Lock, Receiver, PausedChannel, PausedQueue, Person}});
}

Tone toneOf(RunState state) {
    return among(state, {.info = {RunState::Running}, .good = {RunState::Completed}, .warning = {RunState::Stopped}});
}

Tone toneOf(DefinitionKind /*kind*/) {
    return Tone::Neutral;
}

Tone toneOf(Comparison comparison) {
    using enum Comparison;
    return among(comparison, {.good = {Matched, Resumed}, .warning = {Differs, TimedOut}});
}

} // namespace signalbox
