#pragma once

#include "signalbox/queries/query.h"
#include "signalbox/queries/statuses.h"

/// What an effect's trace is made of.
namespace signalbox {

struct EffectFacts {
    std::int64_t id = 0;
    std::string effectKey;
    std::string deliveryId;
    std::optional<EventId> eventId;
    std::optional<ExecutionId> executionId;
    EffectStatus status{};
    std::int64_t attempts = 0;
    std::string reason;
    std::string route;
    std::string step;
    Timestamp createdAt;
    Timestamp dueAt;
    std::optional<Timestamp> sendingAt;
    std::optional<Timestamp> settledAt;
    std::string settledBy;
    std::string originalKey;
    std::string owner;
    std::string channel;
    /// These three are the channel's.
    std::string kind;
    bool paused = false;
    std::string problem;
};
BOOST_DESCRIBE_STRUCT(EffectFacts, (),
                      (id, effectKey, deliveryId, eventId, executionId, status, attempts, reason, route, step,
                       createdAt, dueAt, sendingAt, settledAt, settledBy, originalKey, owner, channel, kind, paused,
                       problem))

/// One of the three is set.
struct EffectFactsQuery {
    std::optional<std::string> key = {};
    std::optional<EventId> event = {};
    std::optional<ExecutionId> execution = {};

    using Row = EffectFacts;
    static constexpr std::string_view file = "traces/effects";
};
BOOST_DESCRIBE_STRUCT(EffectFactsQuery, (), (key, event, execution))

struct AttemptRow {
    std::int64_t effectId = 0;
    Timestamp startedAt;
    Timestamp finishedAt;
    Outcome outcome{};
    std::optional<std::int64_t> code;
    bool late = false;
    std::string worker;
    std::string reply;
    std::string error;
};
BOOST_DESCRIBE_STRUCT(AttemptRow, (), (effectId, startedAt, finishedAt, outcome, code, late, worker, reply, error))

struct AttemptsQuery {
    std::vector<std::int64_t> effects = {};
    /// How many of each effect's, from its last.
    int each = 1;

    using Row = AttemptRow;
    static constexpr std::string_view file = "traces/attempts";
};
BOOST_DESCRIBE_STRUCT(AttemptsQuery, (), (effects, each))

} // namespace signalbox
