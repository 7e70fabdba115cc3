#pragma once

#include "signalbox/channels/attempt.h"
#include "signalbox/core/reflection.h"
#include "signalbox/effects/effect_ledger.h"
#include "signalbox/replay/replay.h"

namespace signalbox {

BOOST_DESCRIBE_ENUM(EffectStatus, Pending, Delivered, Ambiguous, Failed, Discarded, DuplicateSuppressed)
BOOST_DESCRIBE_ENUM(Resolution, Delivered, Resend, Discard)
BOOST_DESCRIBE_ENUM(Outcome, Delivered, NotSent, Rejected, Unclear)
BOOST_DESCRIBE_ENUM(ReplayOutcome, Queued, Requeued, Suppressed, Started, AlreadyRun, Continued, Undispatched)

BOOST_DEFINE_ENUM_CLASS(DispatchState, Queued, Dispatched, Failed, Discarded)
/// The most pressing thing that has come of an event. The last is only asked for: any outcome but delivered.
BOOST_DEFINE_ENUM_CLASS(EventOutcome, Queued, DispatchFailed, Ambiguous, Failed, Pending, Discarded, Delivered,
                        DuplicateSuppressed, Started, Resumed, NoMatch, NotDelivered)
BOOST_DEFINE_ENUM_CLASS(ExecutionState, Ready, Running, Waiting, Completed, Failed, Cancelled)
BOOST_DEFINE_ENUM_CLASS(WaitState, Waiting, NoWorker)
BOOST_DEFINE_ENUM_CLASS(InboxState, Unread, Read)
BOOST_DEFINE_ENUM_CLASS(FlowState, Active, Paused, Blocked, Removed, Failing, Stalled)
BOOST_DEFINE_ENUM_CLASS(Verdict, Ok, Attention, Failing)
BOOST_DEFINE_ENUM_CLASS(ProblemKind, Ambiguous, Failed, Execution, Quarantine, Refused, Mistyped, Paused)
BOOST_DEFINE_ENUM_CLASS(WorkerState, Alive, Late, Lost)
/// The closed list of the view open_work.
BOOST_DEFINE_ENUM_CLASS(WaitsFor, Worker, Running, Time, Event, Reply, Child, Slot, Lock, EarlierEffect, Digest,
                        RateLimit, Receiver, PausedChannel, PausedQueue, Person)
BOOST_DEFINE_ENUM_CLASS(Decision, Delivered, Resend, Discard, Retry, Redeliver, Reopen)
BOOST_DEFINE_ENUM_CLASS(Evidence, Log, Verify, Receipt)
BOOST_DEFINE_ENUM_CLASS(RunState, NeverRun, Running, Completed, Stopped)
BOOST_DEFINE_ENUM_CLASS(DefinitionKind, Event, Channel, Route, Workflow, Task, Source, Schedule)
BOOST_DEFINE_ENUM_CLASS(Origin, File, Code, Engine)
/// How a payload fared against a filter, against another payload, or against a deadline.
BOOST_DEFINE_ENUM_CLASS(Comparison, Matched, NoMatch, Same, Differs, Resumed, TimedOut)

/// What a colour stands for, from the least to the most pressing.
BOOST_DEFINE_ENUM_CLASS(Tone, Neutral, Info, Good, Warning, Bad)

Tone toneOf(EffectStatus status);
Tone toneOf(Outcome outcome);
Tone toneOf(DispatchState state);
Tone toneOf(EventOutcome outcome);
Tone toneOf(ExecutionState state);
Tone toneOf(WaitState state);
Tone toneOf(InboxState state);
Tone toneOf(FlowState state);
Tone toneOf(Verdict verdict);
Tone toneOf(ProblemKind kind);
Tone toneOf(WorkerState state);
Tone toneOf(WaitsFor reason);
Tone toneOf(RunState state);
Tone toneOf(DefinitionKind kind);
Tone toneOf(Comparison comparison);

/// Any of these, as it is shown: a word and its tone together.
struct Status {
    Status() = default;
    Status(std::string name, Tone tone) : name(std::move(name)), tone(tone) {}
    template <DescribedEnum Enum>
    Status(Enum value) : name(nameOf(value)), tone(toneOf(value)) {}

    /// Empty for none.
    std::string name;
    Tone tone = Tone::Neutral;

    bool operator==(const Status&) const = default;
};

} // namespace signalbox
