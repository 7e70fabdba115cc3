#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

struct SourceRow {
    std::string name;
    std::string kind;
    std::int64_t quarantined = 0;
    /// Requests that were not authentic, ever.
    std::int64_t refused = 0;
    std::optional<Timestamp> lastRefusedAt;
};
BOOST_DESCRIBE_STRUCT(SourceRow, (), (name, kind, quarantined, refused, lastRefusedAt))

struct SourcesQuery {
    using Row = SourceRow;
    static constexpr std::string_view file = "status/sources";
};
BOOST_DESCRIBE_STRUCT(SourcesQuery, (), ())

/// An authentic delivery that could not become an event.
struct QuarantineRow {
    std::int64_t id = 0;
    std::string source;
    std::string reason;
    /// Of its body, in bytes.
    std::int64_t size = 0;
    Timestamp receivedAt;
    ProblemId problemId;
    /// Only if the row is whole.
    JsonText headers;
};
BOOST_DESCRIBE_STRUCT(QuarantineRow, (), (id, source, reason, size, receivedAt, problemId, headers))

struct QuarantineFilter {
    std::optional<std::int64_t> delivery = {};
    std::optional<ProblemId> problem = {};
    std::optional<std::string> source = {};
    /// In its reason or headers.
    std::optional<std::string> text = {};
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};
    /// On its body, if that is JSON.
    std::optional<std::string> where = {};

    using Row = QuarantineRow;
    static constexpr std::string_view list = "quarantine", file = "lists/quarantine";
    static constexpr Order order = Order::Descending;
    bool scans() const { return where || source || text || since || until; }
};
BOOST_DESCRIBE_STRUCT(QuarantineFilter, (), (delivery, problem, source, text, since, until, where))

struct QuarantinedContents {
    JsonText headers;
    std::string encodedBody;
};
BOOST_DESCRIBE_STRUCT(QuarantinedContents, (), (headers, encodedBody))

struct QuarantinedContentsQuery {
    std::int64_t id = 0;
    /// How much of the body.
    int bytes = 0;

    using Row = QuarantinedContents;
    static constexpr std::string_view file = "traces/quarantined";
};
BOOST_DESCRIBE_STRUCT(QuarantinedContentsQuery, (), (id, bytes))

} // namespace signalbox
