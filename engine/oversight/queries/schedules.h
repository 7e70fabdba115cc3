#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

struct ScheduleRow {
    /// Its name.
    std::string id;
    std::string name;
    std::string cron;
    std::string timezone;
    std::string event;
    FlowState state{};
    std::string pausedBy;
    std::optional<Timestamp> lastAt;
    std::optional<EventId> lastEventId;
    /// None while it is paused.
    std::optional<Timestamp> nextAt;
    /// The first and the last of the ticks that it last left out.
    std::optional<Timestamp> missedFrom;
    std::optional<Timestamp> missedUntil;
    bool setAtRunTime = false;
    JsonText payload;
};
BOOST_DESCRIBE_STRUCT(ScheduleRow, (),
                      (id, name, cron, timezone, event, state, pausedBy, lastAt, lastEventId, nextAt, missedFrom,
                       missedUntil, setAtRunTime, payload))

struct ScheduleFilter {
    std::optional<std::string> schedule = {};
    /// In its name or its event's.
    std::optional<std::string> text = {};

    using Row = ScheduleRow;
    static constexpr std::string_view list = "schedules", file = "lists/schedules";
    static constexpr Order order = Order::Ascending;
    bool scans() const { return false; }
};
BOOST_DESCRIBE_STRUCT(ScheduleFilter, (), (schedule, text))

} // namespace signalbox
