#pragma once

#include "signalbox/oversight/queries/event_parts.h"

/// What an execution's trace is made of.
namespace signalbox {

struct ExecutionFacts {
    ExecutionId id;
    std::string task;
    ExecutionState state{};
    std::optional<std::int64_t> revision;
    std::string queue;
    std::optional<EventId> eventId;
    std::string event;
    /// Its workflow has changed since it started.
    bool outdated = false;
    std::optional<ProblemId> problem;
    std::string dedupeKey;
    JsonText input;
    JsonText result;
    JsonText metadata;
    std::string error;
    Timestamp createdAt;
    std::optional<Timestamp> runAt;
    std::optional<Timestamp> finishedAt;
    std::string worker;
    Timestamp now;
    /// Its open wait. The step is empty if there is none.
    std::string waitStep;
    std::string waitEvent;
    JsonText waitFilter;
    std::optional<Timestamp> deadline;
    std::optional<Timestamp> waitingSince;
    /// Whether a live worker runs its task on its queue.
    bool served = false;
    std::optional<ExecutionId> parentId;
    std::string parentTask;
    std::optional<std::string> concurrencyKey;
    /// While it stands in line for a slot: how many stand before it.
    std::optional<std::int64_t> aheadInLine;
    /// The stored steps of its workflow.
    JsonText workflow;
    std::optional<WaitsFor> waitsFor;
    /// The error for which it takes its on_failure steps, and whether it has taken all.
    std::string handledError;
    bool isHandled = false;
    std::optional<Timestamp> timesOutAt;
    /// If it was invoked for a later time.
    std::optional<Timestamp> startAt;
};
BOOST_DESCRIBE_STRUCT(ExecutionFacts, (),
                      (id, task, state, revision, queue, eventId, event, outdated, problem, dedupeKey, input, result,
                       metadata, error, createdAt, runAt, finishedAt, worker, now, waitStep, waitEvent, waitFilter,
                       deadline, waitingSince, served, parentId, parentTask, concurrencyKey, aheadInLine, workflow,
                       waitsFor, handledError, isHandled, timesOutAt, startAt))

struct ExecutionFactsQuery {
    ExecutionId id;
    /// Of the wait that is meant, where it has several.
    std::optional<std::string> step = {};

    using Row = ExecutionFacts;
    static constexpr std::string_view file = "traces/execution";
};
BOOST_DESCRIBE_STRUCT(ExecutionFactsQuery, (), (id, step))

/// What a finished step was, or that an attempt at one failed, or that an operator retried the execution as it was
/// or moved it to today's version. The last is for one that was live. For these three, `step` is the operator and
/// `text` the note.
BOOST_DEFINE_ENUM_CLASS(StepRecord, Step, Sleep, Emit, Wait, Deliver, Call, Invoke, Loop, Cancel, Skip, OpenCall,
                        OpenChild, OpenSleep, OpenWait, Error, Retry, Move, LiveMove)

struct StepRow {
    std::string step;
    StepRecord kind{};
    Timestamp startedAt;
    Timestamp finishedAt;
    std::optional<EventId> eventId;
    /// The error, or how its result begins. Of a loop, its finished rounds; of a wait, its event's name.
    std::string text;
    /// A loop that goes on, or a call that has not succeeded.
    bool isOpen = false;
    std::string effectKey;
    std::optional<ExecutionId> child;
};
BOOST_DESCRIBE_STRUCT(StepRow, (), (step, kind, startedAt, finishedAt, eventId, text, isOpen, effectKey, child))

struct StepsQuery {
    ExecutionId id;

    using Row = StepRow;
    static constexpr std::string_view file = "traces/steps";
    static constexpr std::size_t limit = 200;
};
BOOST_DESCRIBE_STRUCT(StepsQuery, (), (id))

struct AwaitedRow {
    std::string event;
    JsonText filter;
    bool cancels = false;
    std::string step;
};
BOOST_DESCRIBE_STRUCT(AwaitedRow, (), (event, filter, cancels, step))

struct AwaitedQuery {
    ExecutionId id;

    using Row = AwaitedRow;
    static constexpr std::string_view file = "traces/awaited";
};
BOOST_DESCRIBE_STRUCT(AwaitedQuery, (), (id))

struct SlotHolder {
    ExecutionId id;
    ExecutionState state{};
    Timestamp createdAt;
};
BOOST_DESCRIBE_STRUCT(SlotHolder, (), (id, state, createdAt))

struct SlotHoldersQuery {
    ExecutionId id;

    using Row = SlotHolder;
    static constexpr std::string_view file = "traces/slot_holders";
};
BOOST_DESCRIBE_STRUCT(SlotHoldersQuery, (), (id))

struct OutdatedStep {
    std::string name;
    std::int64_t count = 0;
};
BOOST_DESCRIBE_STRUCT(OutdatedStep, (), (name, count))

struct OutdatedStepsQuery {
    std::vector<ExecutionId> executions;

    using Row = OutdatedStep;
    static constexpr std::string_view file = "traces/outdated_steps";
};
BOOST_DESCRIBE_STRUCT(OutdatedStepsQuery, (), (executions))

struct NearMiss {
    EventId id;
    Timestamp emittedAt;
    std::vector<Difference> differences;
};
BOOST_DESCRIBE_STRUCT(NearMiss, (), (id, emittedAt, differences))

struct NearMissesQuery {
    ExecutionId id;
    int limit = 5;

    using Row = NearMiss;
    static constexpr std::string_view file = "traces/near_misses";
};
BOOST_DESCRIBE_STRUCT(NearMissesQuery, (), (id, limit))

} // namespace signalbox
