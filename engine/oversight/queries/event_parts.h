#pragma once

#include "signalbox/oversight/queries/query.h"
#include "signalbox/oversight/queries/statuses.h"

/// What an event's trace is made of.
namespace signalbox {

struct EventFacts {
    EventId id;
    std::string name;
    JsonText payload;
    JsonText metadata;
    Timestamp emittedAt;
    std::optional<Timestamp> dispatchedAt;
    std::string dedupeKey;
    bool keyRemembered = false;
    DispatchState dispatchState{};
    std::string dispatchError;
    std::int64_t repeats = 0;
    std::int64_t differing = 0;
    std::optional<Timestamp> lastRepeatAt;
    bool dispatchPaused = false;
    /// "partly" or "wholly", or empty.
    std::string erased;
    /// Empty if it came without one and no spans have ever been exported.
    std::string traceId;
};
BOOST_DESCRIBE_STRUCT(EventFacts, (),
                      (id, name, payload, metadata, emittedAt, dispatchedAt, dedupeKey, keyRemembered, dispatchState,
                       dispatchError, repeats, differing, lastRepeatAt, dispatchPaused, erased, traceId))

struct EventFactsQuery {
    EventId id;

    using Row = EventFacts;
    static constexpr std::string_view file = "traces/event";
};
BOOST_DESCRIBE_STRUCT(EventFactsQuery, (), (id))

/// A field on which a payload fails a filter.
struct Difference {
    std::string field;
    Json wanted;
    /// None if the payload lacks it.
    std::optional<Json> actual;
};
BOOST_DESCRIBE_STRUCT(Difference, (), (field, wanted, actual))

struct SubscriptionRow {
    /// A route or a task.
    DefinitionKind kind{};
    std::string name;
    JsonText filter;
    std::vector<Difference> differences;
    /// Whether the event has an effect or an execution from it.
    bool acted = false;
};
BOOST_DESCRIBE_STRUCT(SubscriptionRow, (), (kind, name, filter, differences, acted))

struct EventSubscriptionsQuery {
    EventId id;

    using Row = SubscriptionRow;
    static constexpr std::string_view file = "traces/event_subscriptions";
};
BOOST_DESCRIBE_STRUCT(EventSubscriptionsQuery, (), (id))

struct LinkedExecution {
    ExecutionId id;
    std::string task;
    ExecutionState state{};
    std::string error;
    /// The wait that the event ended. Empty if it started the execution.
    std::string step;
    Timestamp at;
    bool cancelledIt = false;
};
BOOST_DESCRIBE_STRUCT(LinkedExecution, (), (id, task, state, error, step, at, cancelledIt))

struct EventExecutionsQuery {
    EventId id;

    using Row = LinkedExecution;
    static constexpr std::string_view file = "traces/event_executions";
};
BOOST_DESCRIBE_STRUCT(EventExecutionsQuery, (), (id))

/// What a debounce or an alert has made of an event. The last is a resolution that found no open alert.
BOOST_DEFINE_ENUM_CLASS(TurnKind, Debouncing, Debounced, OpenAlert, ResolvedAlert, Resolution, IdleResolution)

struct TurnRow {
    TurnKind kind{};
    /// Of the task or the route.
    std::string name;
    std::optional<Timestamp> at;
    std::optional<EventId> other;
};
BOOST_DESCRIBE_STRUCT(TurnRow, (), (kind, name, at, other))

struct EventTurnsQuery {
    EventId id;

    using Row = TurnRow;
    static constexpr std::string_view file = "traces/event_turns";
};
BOOST_DESCRIBE_STRUCT(EventTurnsQuery, (), (id))

struct ReceiptRow {
    std::string effectKey;
    std::string channel;
    EffectStatus status{};
    bool settledIt = false;
};
BOOST_DESCRIBE_STRUCT(ReceiptRow, (), (effectKey, channel, status, settledIt))

struct EventReceiptsQuery {
    EventId id;

    using Row = ReceiptRow;
    static constexpr std::string_view file = "traces/event_receipts";
};
BOOST_DESCRIBE_STRUCT(EventReceiptsQuery, (), (id))

struct ReplayedTarget {
    std::string target;
    ReplayOutcome outcome{};
};
BOOST_DESCRIBE_STRUCT(ReplayedTarget, (), (target, outcome))

struct ReplayRow {
    ReplayId replayId;
    Timestamp replayedAt;
    std::string replayedBy;
    std::vector<ReplayedTarget> report;
};
BOOST_DESCRIBE_STRUCT(ReplayRow, (), (replayId, replayedAt, replayedBy, report))

struct EventReplaysQuery {
    EventId id;

    using Row = ReplayRow;
    static constexpr std::string_view file = "traces/event_replays";
};
BOOST_DESCRIBE_STRUCT(EventReplaysQuery, (), (id))

} // namespace signalbox
