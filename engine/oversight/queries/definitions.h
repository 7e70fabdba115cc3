#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

struct DefinitionRow {
    /// Its kind and its name.
    std::string id;
    DefinitionKind kind{};
    std::string name;
    Origin origin{};
    std::string summary;
};
BOOST_DESCRIBE_STRUCT(DefinitionRow, (), (id, kind, name, origin, summary))

struct DefinitionFilter {
    std::vector<DefinitionKind> kind = {};
    std::optional<std::string> name = {};
    std::optional<std::string> text = {};

    using Row = DefinitionRow;
    static constexpr std::string_view list = "definitions", file = "lists/definitions";
    static constexpr Order order = Order::Ascending;
    bool scans() const { return false; }
};
BOOST_DESCRIBE_STRUCT(DefinitionFilter, (), (kind, name, text))

struct EventDefinitionRow {
    std::string name;
    JsonText schema;
    /// {"alias": {"path": […], "types": […]}}
    JsonText fields;
    Origin origin{};
};
BOOST_DESCRIBE_STRUCT(EventDefinitionRow, (), (name, schema, fields, origin))

struct EventDefinitionsQuery {
    std::optional<std::string> name = {};

    using Row = EventDefinitionRow;
    static constexpr std::string_view file = "traces/event_definitions";
};
BOOST_DESCRIBE_STRUCT(EventDefinitionsQuery, (), (name))

struct RevisionRow {
    std::int64_t revision = 0;
    Timestamp appliedAt;
    std::string appliedBy;
    JsonText document;
};
BOOST_DESCRIBE_STRUCT(RevisionRow, (), (revision, appliedAt, appliedBy, document))

struct DefinitionChangeRow {
    std::int64_t revision = 0;
    Timestamp appliedAt;
    std::string appliedBy;
};
BOOST_DESCRIBE_STRUCT(DefinitionChangeRow, (), (revision, appliedAt, appliedBy))

struct DefinitionChangeQuery {
    std::string section;
    std::string name;

    using Row = DefinitionChangeRow;
    static constexpr std::string_view file = "traces/definition_change";
};
BOOST_DESCRIBE_STRUCT(DefinitionChangeQuery, (), (section, name))

struct LatestRevisionQuery {
    using Row = RevisionRow;
    static constexpr std::string_view file = "traces/revision";
};
BOOST_DESCRIBE_STRUCT(LatestRevisionQuery, (), ())

} // namespace signalbox
