#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

struct EffectRow {
    std::int64_t id = 0;
    std::string effectKey;
    /// What a receiver sees in webhook-id or Message-ID.
    std::string deliveryId;
    std::string channel;
    EffectStatus status{};
    std::int64_t attempts = 0;
    /// Of the last attempt, as is `reply`.
    std::optional<std::int64_t> code;
    /// Its event's name.
    std::string event;
    std::optional<EventId> eventId;
    std::string task;
    std::string step;
    std::optional<ExecutionId> executionId;
    Timestamp createdAt;
    Timestamp sentAt;
    std::string settledBy;
    std::string reason;
    /// What the channel's `verify` last said of it, while it is ambiguous.
    std::string verifyAnswer;
    /// If it is in a digest: the key of the effect that is sent for them all.
    std::string digest;
    std::string orderKey;
    /// These three only if the row is whole. The message is a task's or a test's.
    std::string reply;
    std::string message;
    JsonText payload;
    std::string about;
    JsonText fields;

    /// What it is about: an invoked execution has no event.
    const std::string& subject() const { return event.empty() ? task : event; }
};
BOOST_DESCRIBE_STRUCT(EffectRow, (),
                      (id, effectKey, deliveryId, channel, status, attempts, code, event, eventId, task, step,
                       executionId, createdAt, sentAt, settledBy, reason, verifyAnswer, digest, orderKey, reply,
                       message, payload, about, fields))

struct EffectFilter {
    /// An effect key.
    std::optional<std::string> key = {};
    std::optional<EventId> event = {};
    std::optional<ExecutionId> execution = {};
    std::optional<ReplayId> replay = {};
    std::optional<ProblemId> problem = {};
    /// Its event's.
    std::optional<std::string> name = {};
    std::optional<std::string> channel = {};
    std::optional<std::string> task = {};
    std::vector<EffectStatus> status = {};
    std::optional<std::int64_t> code = {};
    /// In its key, reason, message, last reply or payload.
    std::optional<std::string> text = {};
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};
    /// One of its attempts ended in this time.
    std::optional<Timestamp> triedSince = {};
    std::optional<Timestamp> triedUntil = {};
    /// The effect key of a digest.
    std::optional<std::string> digest = {};
    std::optional<std::string> route = {};
    std::optional<std::string> where = {};
    std::vector<std::string> columns = {};

    using Row = EffectRow;
    static constexpr std::string_view list = "effects", file = "lists/effects";
    static constexpr Order order = Order::Descending;
    static constexpr auto statusOfRow = &Row::status;
    bool scans() const { return where || name || task || route || code || text || triedSince || triedUntil; }
    bool isForAmbiguous() const { return status == std::vector{EffectStatus::Ambiguous}; }
};
BOOST_DESCRIBE_STRUCT(EffectFilter, (),
                      (key, event, execution, replay, problem, name, channel, task, status, code, text, since, until,
                       triedSince, triedUntil, digest, route, where, columns))

/// An ambiguous one is opened where it can be decided.
inline Link linkToEffect(const std::string& key, std::optional<EffectStatus> status = {}) {
    EffectFilter filter{.key = key};
    if (status == EffectStatus::Ambiguous)
        filter.status = {*status};
    return Link::toRow(filter);
}

struct InboxRow {
    /// Its effect's.
    std::int64_t id = 0;
    std::string channel;
    InboxState state{};
    Timestamp createdAt;
    std::optional<Timestamp> readAt;
    std::optional<EventId> eventId;
    std::string message;
    std::string about;
    JsonText fields;
};
BOOST_DESCRIBE_STRUCT(InboxRow, (), (id, channel, state, createdAt, readAt, eventId, message, about, fields))

struct InboxFilter {
    std::optional<std::string> channel = {};
    std::vector<InboxState> status = {};
    std::optional<std::string> text = {};
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};
    std::optional<std::string> where = {};
    std::vector<std::string> columns = {};
    /// The id of its effect.
    std::optional<std::int64_t> message = {};

    using Row = InboxRow;
    static constexpr std::string_view list = "inbox", file = "lists/inbox";
    static constexpr Order order = Order::Descending;
    static constexpr auto statusOfRow = &Row::state;
    bool scans() const { return where || channel || text || since || until || status == std::vector{InboxState::Read}; }
};
BOOST_DESCRIBE_STRUCT(InboxFilter, (), (channel, status, text, since, until, where, columns, message))

} // namespace signalbox
