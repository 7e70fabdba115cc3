#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

struct EventRow {
    EventId id;
    std::string name;
    Timestamp emittedAt;
    DispatchState dispatchState{};
    EventOutcome outcome{};
    std::string dedupeKey;
    std::int64_t repeats = 0;
    /// Only its beginning, unless the row is whole.
    JsonText payload;
    JsonText metadata;
    std::string about;
    JsonText fields;
};
BOOST_DESCRIBE_STRUCT(EventRow, (),
                      (id, name, emittedAt, dispatchState, outcome, dedupeKey, repeats, payload, metadata, about,
                       fields))

struct EventFilter {
    std::optional<EventId> event = {};
    std::optional<std::string> name = {};
    /// A dedupe key.
    std::optional<std::string> key = {};
    /// It has an effect there. `status` and `code` are then about that effect.
    std::optional<std::string> channel = {};
    /// It started an execution of it.
    std::optional<std::string> task = {};
    std::vector<EventOutcome> status = {};
    std::optional<std::int64_t> code = {};
    std::optional<std::string> text = {};
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};
    std::optional<std::string> where = {};
    std::vector<std::string> columns = {};

    using Row = EventRow;
    static constexpr std::string_view list = "events", file = "lists/events";
    static constexpr Order order = Order::Descending;
    static constexpr auto statusOfRow = &Row::outcome;
    bool scans() const {
        const bool indexed = status.empty() || status == std::vector{EventOutcome::Queued} ||
                             status == std::vector{EventOutcome::DispatchFailed};
        return where || channel || task || code || text || !indexed;
    }
};
BOOST_DESCRIBE_STRUCT(EventFilter, (),
                      (event, name, key, channel, task, status, code, text, since, until, where, columns))

/// Nowhere if there is no event.
inline Link linkTo(const std::optional<EventId>& event) {
    return event ? Link::toRow(EventFilter{.event = event}) : Link();
}

struct DedupeHitRow {
    std::int64_t id = 0;
    /// The first event's.
    EventId eventId;
    std::string name;
    std::string dedupeKey;
    bool payloadDiffers = false;
    /// The repeat's own, if it differs, is at most 64 KiB, and the row is whole.
    JsonText payload;
    Timestamp hitAt;
    std::optional<Timestamp> firstEmittedAt;
    std::optional<Timestamp> rememberedUntil;
    std::string about;
    JsonText fields;

    Comparison comparison() const { return payloadDiffers ? Comparison::Differs : Comparison::Same; }
};
BOOST_DESCRIBE_STRUCT(DedupeHitRow, (),
                      (id, eventId, name, dedupeKey, payloadDiffers, payload, hitAt, firstEmittedAt, rememberedUntil,
                       about, fields))

struct DedupeHitFilter {
    std::optional<EventId> event = {};
    std::optional<std::string> name = {};
    std::optional<std::string> key = {};
    std::optional<bool> differs = {};
    /// In the key.
    std::optional<std::string> text = {};
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};
    std::optional<std::string> where = {};
    std::vector<std::string> columns = {};

    using Row = DedupeHitRow;
    static constexpr std::string_view list = "dedupe-hits", file = "lists/dedupe_hits";
    static constexpr Order order = Order::Descending;
    bool scans() const { return where || differs || text || since || until; }
};
BOOST_DESCRIBE_STRUCT(DedupeHitFilter, (), (event, name, key, differs, text, since, until, where, columns))

} // namespace signalbox
