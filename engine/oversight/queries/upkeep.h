#pragma once

#include "signalbox/oversight/queries/query.h"
#include "signalbox/oversight/queries/statuses.h"

/// What maintenance has done, and what the tables take.
namespace signalbox {

struct MaintenanceRunRow {
    /// The queue's.
    std::string name;
    RunState state{};
    std::optional<Timestamp> lastAt;
    std::string startedBy;
    std::string removed;
    std::optional<Timestamp> nextAt;
};
BOOST_DESCRIBE_STRUCT(MaintenanceRunRow, (), (name, state, lastAt, startedBy, removed, nextAt))

struct MaintenanceRunsQuery {
    using Row = MaintenanceRunRow;
    static constexpr std::string_view file = "status/maintenance_runs";
};
BOOST_DESCRIBE_STRUCT(MaintenanceRunsQuery, (), ())

struct TableSizeRow {
    std::string name;
    std::int64_t bytes = 0;
    std::int64_t liveRows = 0;
    std::int64_t deadRows = 0;
    std::optional<Timestamp> vacuumedAt;
};
BOOST_DESCRIBE_STRUCT(TableSizeRow, (), (name, bytes, liveRows, deadRows, vacuumedAt))

struct TableSizesQuery {
    using Row = TableSizeRow;
    static constexpr std::string_view file = "status/table_sizes";
};
BOOST_DESCRIBE_STRUCT(TableSizesQuery, (), ())

struct RetentionRow {
    /// Empty for all other events.
    std::string name;
    Duration retention{};
    Duration dedupeWindow{};
};
BOOST_DESCRIBE_STRUCT(RetentionRow, (), (name, retention, dedupeWindow))

struct RetentionQuery {
    using Row = RetentionRow;
    static constexpr std::string_view file = "status/retention";
};
BOOST_DESCRIBE_STRUCT(RetentionQuery, (), ())

struct HeldRow {
    /// The reason.
    std::string name;
    std::int64_t count = 0;
};
BOOST_DESCRIBE_STRUCT(HeldRow, (), (name, count))

struct HeldQuery {
    using Row = HeldRow;
    static constexpr std::string_view file = "status/held_history";
};
BOOST_DESCRIBE_STRUCT(HeldQuery, (), ())

struct VacuumBlocker {
    std::string holder;
    Duration age{};
};
BOOST_DESCRIBE_STRUCT(VacuumBlocker, (), (holder, age))

struct VacuumBlockerQuery {
    using Row = VacuumBlocker;
    static constexpr std::string_view file = "status/vacuum_blocker";
};
BOOST_DESCRIBE_STRUCT(VacuumBlockerQuery, (), ())

struct Upkeep {
    std::vector<MaintenanceRunRow> runs;
    std::vector<TableSizeRow> tables;
    std::vector<RetentionRow> retention;
    std::optional<VacuumBlocker> vacuumBlocker;
    std::vector<HeldRow> held;

    static Upkeep read(Reader& reader) {
        return {readRows(reader, MaintenanceRunsQuery{}), readRows(reader, TableSizesQuery{}),
                readRows(reader, RetentionQuery{}), readRow(reader, VacuumBlockerQuery{}),
                readRows(reader, HeldQuery{})};
    }
};

} // namespace signalbox
