#pragma once

#include "signalbox/oversight/queries/list.h"

namespace signalbox {

struct AuditRow {
    std::int64_t id = 0;
    Timestamp at;
    std::string actor;
    std::string databaseUser;
    std::string action;
    std::string subject;
    std::string note;
    /// The author, with the database role if that says more, and the action with its result, in words.
    std::string who;
    std::string what;
    /// Only if the row is whole.
    JsonText detail;
};
BOOST_DESCRIBE_STRUCT(AuditRow, (), (id, at, actor, databaseUser, action, subject, note, who, what, detail))

struct AuditFilter {
    std::optional<std::int64_t> entry = {};
    /// Of the action.
    std::optional<std::string> name = {};
    std::optional<std::string> text = {};
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};

    using Row = AuditRow;
    static constexpr std::string_view list = "audit", file = "lists/audit";
    static constexpr Order order = Order::Descending;
    bool scans() const { return name || text || since || until; }
};
BOOST_DESCRIBE_STRUCT(AuditFilter, (), (entry, name, text, since, until))

} // namespace signalbox
