#pragma once

#include "signalbox/oversight/queries/query.h"
#include "signalbox/oversight/queries/statuses.h"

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
    /// None while it waits for its turn.
    std::optional<Timestamp> dueAt;
    std::optional<Timestamp> sendingAt;
    std::optional<Timestamp> settledAt;
    std::string settledBy;
    /// An attempt was the last thing to move it, and no decision.
    bool isByAttempt = false;
    std::string originalKey;
    std::string owner;
    std::string channel;
    /// These three are the channel's.
    std::string kind;
    bool paused = false;
    std::string problem;
    std::optional<ProblemId> problemId;
    /// While it is ambiguous on a channel with `verify`: the last answer, why none counts, and until when it is asked.
    std::string verifyAnswer;
    std::string verifyBroken;
    std::optional<Timestamp> verifiedUntil;
    std::optional<Timestamp> expiresAt;
    /// The effect that has its attempts and decisions: itself, or the first of its digest.
    std::int64_t sentId = 0;
    /// That one's key, if it is in a digest.
    std::string digest;
    std::optional<std::int64_t> digestSize;
    bool isGathering = false;
    /// Under its key: the effect that it waits for, or else how many wait for it.
    std::string orderKey;
    std::string aheadKey;
    std::optional<EffectStatus> aheadStatus;
    std::optional<std::int64_t> held;
    bool isErased = false;
    bool isResolution = false;
    /// It waits for an earlier delivery of its execution or its alert.
    bool isInLine = false;
    /// It is an open alert that a mute has held back.
    bool awaitsUnmute = false;
    std::optional<Timestamp> fallsBackAt;
    /// Of a fallback: the channel that it stands in for.
    std::string standsInFor;
    /// Of a fallback and of the effect that fell back: how that one stood then.
    std::optional<EffectStatus> fellBackAs;
};
BOOST_DESCRIBE_STRUCT(EffectFacts, (),
                      (id, effectKey, deliveryId, eventId, executionId, status, attempts, reason, route, step,
                       createdAt, dueAt, sendingAt, settledAt, settledBy, isByAttempt, originalKey, owner, channel,
                       kind, paused, problem, problemId, verifyAnswer, verifyBroken, verifiedUntil, expiresAt, sentId,
                       digest, digestSize, isGathering, orderKey, aheadKey, aheadStatus, held, isErased, isResolution,
                       isInLine, awaitsUnmute, fallsBackAt, standsInFor, fellBackAs))

/// One of these is set.
struct EffectFactsQuery {
    std::optional<std::string> key = {};
    std::optional<EventId> event = {};
    std::optional<ExecutionId> execution = {};
    std::optional<std::vector<std::int64_t>> ids = {};

    using Row = EffectFacts;
    static constexpr std::string_view file = "traces/effects";
};
BOOST_DESCRIBE_STRUCT(EffectFactsQuery, (), (key, event, execution, ids))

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
    std::int64_t token = 0;
    /// Equal for attempts that had the same settings and message.
    std::string madeFrom;
};
BOOST_DESCRIBE_STRUCT(AttemptRow, (),
                      (effectId, startedAt, finishedAt, outcome, code, late, worker, reply, error, token, madeFrom))

struct AttemptsQuery {
    std::vector<std::int64_t> effects = {};
    /// How many of each effect's, from its last.
    int each = 1;

    using Row = AttemptRow;
    static constexpr std::string_view file = "traces/attempts";
};
BOOST_DESCRIBE_STRUCT(AttemptsQuery, (), (effects, each))

struct DecisionRow {
    std::int64_t effectId = 0;
    std::int64_t id = 0;
    Timestamp decidedAt;
    std::string decidedBy;
    Decision decision{};
    std::string note;
    std::optional<Evidence> evidence;
    /// The log's name, the URL that was asked, or the receipt's event id.
    std::string source;
    std::string detail;
};
BOOST_DESCRIBE_STRUCT(DecisionRow, (), (effectId, id, decidedAt, decidedBy, decision, note, evidence, source, detail))

struct DecisionsQuery : AttemptsQuery {
    using Row = DecisionRow;
    static constexpr std::string_view file = "traces/decisions";
};
BOOST_DESCRIBE_STRUCT(DecisionsQuery, (AttemptsQuery), ())

} // namespace signalbox
