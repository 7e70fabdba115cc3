#pragma once

#include "signalbox/oversight/queries/query.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

/// What the charts are drawn from.

BOOST_DEFINE_ENUM_CLASS(Metric, Emitted, DedupeHits, Delivered, Backlog, LagMs)

/// One row has no metric, so that the end is known also of a time in which nothing happened.
struct HistoryRow {
    Timestamp ends;
    /// 0 is the latest.
    std::int64_t step = 0;
    std::string metric;
    std::int64_t value = 0;
};
BOOST_DESCRIBE_STRUCT(HistoryRow, (), (ends, step, metric, value))

struct HistoryQuery {
    /// In seconds.
    int bucket = 5;
    int step = 5;
    int points = 1;

    using Row = HistoryRow;
    static constexpr std::string_view file = "status/history";
};
BOOST_DESCRIBE_STRUCT(HistoryQuery, (), (bucket, step, points))

/// Its metrics are "<outcome>.<code>", which counts attempts, "ms" for their sum of times, and "slowest".
struct ChannelHistoryQuery : HistoryQuery {
    std::string channel;

    static constexpr std::string_view file = "status/channel_history";
};
BOOST_DESCRIBE_STRUCT(ChannelHistoryQuery, (HistoryQuery), (channel))

/// Its metrics are started, completed, failed, cancelled, backlog and lag_ms.
struct TaskHistoryQuery : HistoryQuery {
    std::string task;

    static constexpr std::string_view file = "status/task_history";
};
BOOST_DESCRIBE_STRUCT(TaskHistoryQuery, (HistoryQuery), (task))

/// An apply, or a time in which a finding held.
struct MarkRow {
    Timestamp beganAt;
    /// None while it lasts.
    std::optional<Timestamp> endedAt;
    /// None for an apply.
    std::optional<Verdict> level;
    std::string text;

    bool operator==(const MarkRow&) const = default;
};
BOOST_DESCRIBE_STRUCT(MarkRow, (), (beganAt, endedAt, level, text))

struct MarksQuery {
    int seconds = 0;
    std::optional<std::string> subject = {};

    using Row = MarkRow;
    static constexpr std::string_view file = "status/marks";
};
BOOST_DESCRIBE_STRUCT(MarksQuery, (), (seconds, subject))

} // namespace signalbox
