#pragma once

#include "signalbox/oversight/queries/query.h"

namespace signalbox {

struct PredicateRow {
    std::string predicate;
};
BOOST_DESCRIBE_STRUCT(PredicateRow, (), (predicate))

struct PredicateQuery {
    std::string field = {};
    Json keys = Json::array();
    Json entries = true;

    using Row = PredicateRow;
    static constexpr std::string_view file = "fields/predicate";
};
BOOST_DESCRIBE_STRUCT(PredicateQuery, (), (field, keys, entries))

struct IsStoredRow {
    bool isStored = false;
};
BOOST_DESCRIBE_STRUCT(IsStoredRow, (), (isStored))

struct IsStoredQuery {
    std::string source = "payload";
    std::string predicate = "true";
    std::optional<std::string> name = {};

    using Row = IsStoredRow;
    static constexpr std::string_view file = "fields/is_stored";
};
BOOST_DESCRIBE_STRUCT(IsStoredQuery, (), (source, predicate, name))

/// Turns the `where` and `columns` of a list into what signalbox.meets and signalbox.fields_of_row take. It does so
/// once for all the slices of a search.
class FieldCompiler {
public:
    struct Request {
        std::optional<std::string> where;
        std::vector<std::string> columns;
        /// If all rows are of it.
        std::optional<std::string> eventName;

        bool operator==(const Request&) const = default;
    };
    struct Compiled {
        Parameter where;
        Parameter columns;
    };

    /// Inside a snapshot. Throws where::Mistake, also for a field that no schema and nothing stored has.
    Compiled compile(Reader& reader, const Request& request);

private:
    std::mutex m_mutex;
    Request m_request;
    Compiled m_compiled;
};

} // namespace signalbox
