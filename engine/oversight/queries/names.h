#pragma once

#include "signalbox/oversight/queries/query.h"

namespace signalbox {

/// An open one has not been removed.
BOOST_DEFINE_ENUM_CLASS(NameKind, Event, Channel, OpenChannel, Task, OpenTask, Queue, Source, Schedule)

struct NameRow {
    std::string name;
};
BOOST_DESCRIBE_STRUCT(NameRow, (), (name))

struct NamesQuery {
    NameKind kind{};

    using Row = NameRow;
    static constexpr std::string_view file = "status/names";
};
BOOST_DESCRIBE_STRUCT(NamesQuery, (), (kind))

/// Sorted. Of the names of stored events, the first 1,000.
std::vector<std::string> readNames(Reader& reader, NameKind kind);
/// For a channel, task or queue: throws NotFound, with the nearest name, unless there is one of this name.
void requireName(Reader& reader, NameKind kind, const std::string& name);

} // namespace signalbox
