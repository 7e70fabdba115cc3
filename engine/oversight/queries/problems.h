#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

/// The open ambiguous or failed effects of one channel, or the failed executions of one task, that share a cause.
struct ProblemRow {
    ProblemId id;
    ProblemKind kind{};
    /// The channel, the task, the source or the event's name.
    std::string subject;
    std::string cause;
    std::int64_t count = 0;
    std::optional<std::int64_t> code;
    Timestamp firstAt;
    Timestamp lastAt;
    /// The latest one's effect key or id. Refused deliveries have none.
    std::string sample;
    std::optional<Timestamp> acknowledgedAt;
    std::string acknowledgedBy;
    std::string note;
    /// Its channel is.
    bool paused = false;
    /// Its workflow has changed since the sample started.
    bool outdated = false;
    /// How many deliveries wait behind these under their order_by keys.
    std::optional<std::int64_t> held;

    /// "800 deliveries", "1 execution".
    std::string amount() const;
    /// The action that fits, in a few words and in a sentence.
    std::string remedy() const;
    std::string advice() const;
    Link rows() const;
};
BOOST_DESCRIBE_STRUCT(ProblemRow, (),
                      (id, kind, subject, cause, count, code, firstAt, lastAt, sample, acknowledgedAt, acknowledgedBy,
                       note, paused, outdated, held))

struct ProblemFilter {
    std::optional<ProblemId> problem = {};
    std::optional<std::string> channel = {};
    std::optional<std::string> task = {};
    std::vector<ProblemKind> status = {};
    /// In its subject or cause.
    std::optional<std::string> text = {};
    /// Some of it lies in this time.
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};

    using Row = ProblemRow;
    static constexpr std::string_view list = "problems", file = "lists/problems";
    static constexpr Order order = Order::Ascending;
    static constexpr auto statusOfRow = &Row::kind;
    bool scans() const { return false; }
};
BOOST_DESCRIBE_STRUCT(ProblemFilter, (), (problem, channel, task, status, text, since, until))

/// Nowhere if there is no problem.
inline Link linkTo(const std::optional<ProblemId>& problem) {
    return problem ? Link::toRow(ProblemFilter{.problem = problem}) : Link();
}

} // namespace signalbox
