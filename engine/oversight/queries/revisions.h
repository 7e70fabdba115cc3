#pragma once

#include "signalbox/oversight/queries/list.h"

namespace signalbox {

struct AppliedRow {
    /// The revision.
    std::int64_t id = 0;
    Timestamp appliedAt;
    std::string appliedBy;
    /// The files, the console's form or the rollback that it came from.
    std::string origin;
    std::string note;
    std::int64_t removed = 0;
    std::int64_t changed = 0;
    std::int64_t added = 0;
    bool isLive = false;
};
BOOST_DESCRIBE_STRUCT(AppliedRow, (), (id, appliedAt, appliedBy, origin, note, removed, changed, added, isLive))

struct RevisionFilter {
    std::optional<std::int64_t> revision = {};
    /// In who applied it, its origin or its note.
    std::optional<std::string> text = {};

    using Row = AppliedRow;
    static constexpr std::string_view list = "revisions", file = "lists/revisions";
    static constexpr Order order = Order::Descending;
    bool scans() const { return false; }
};
BOOST_DESCRIBE_STRUCT(RevisionFilter, (), (revision, text))

struct RevisionPair {
    JsonText after;
    JsonText before;
};
BOOST_DESCRIBE_STRUCT(RevisionPair, (), (after, before))

struct RevisionPairQuery {
    std::int64_t revision = 0;

    using Row = RevisionPair;
    static constexpr std::string_view file = "traces/revision_pair";
};
BOOST_DESCRIBE_STRUCT(RevisionPairQuery, (), (revision))

} // namespace signalbox
