#pragma once

#include "signalbox/oversight/queries/query.h"
#include "signalbox/oversight/queries/statuses.h"

#include <set>

namespace signalbox {

struct DefinedFieldsRow {
    std::string name;
    JsonText schema;
    Origin origin{};
    /// Each with its keys.
    JsonText aliases;
};
BOOST_DESCRIBE_STRUCT(DefinedFieldsRow, (), (name, schema, origin, aliases))

struct DefinedFieldsQuery {
    std::optional<std::string> name = {};

    using Row = DefinedFieldsRow;
    static constexpr std::string_view file = "fields/definitions";
};
BOOST_DESCRIBE_STRUCT(DefinedFieldsQuery, (), (name))

struct SampleRow {
    /// Empty for an input or a reply.
    std::string name;
    /// With a payload and metadata, or with a reply.
    JsonText scope;
};
BOOST_DESCRIBE_STRUCT(SampleRow, (), (name, scope))

struct SamplesQuery {
    std::optional<std::string> name = {};

    using Row = SampleRow;
    static constexpr std::string_view file = "fields/samples";
};
BOOST_DESCRIBE_STRUCT(SamplesQuery, (), (name))

/// A field within the one called `parent`, which is empty for the payload itself.
std::string fieldBelow(const std::string& parent, const std::string& key);
/// Calls `visit` for a value and all within it, each with its field. The elements of a list share one: items[].
void forEachField(const Json& value, const std::string& field,
                  const std::function<void(const std::string&, const Json&)>& visit);

/// The fields that the schemas and the latest events have. An older event may have others.
class KnownFields {
public:
    KnownFields() = default;
    /// Of the events of one name, or of all. Inside a snapshot.
    KnownFields(Reader& reader, const std::optional<std::string>& eventName);

    bool has(const std::string& field) const;
    std::vector<std::string> all() const;
    /// Some values that it has had, as a condition would write them.
    std::vector<std::string> valuesOf(const std::string& field) const;
    /// "; did you mean …?", or empty.
    std::string suggestionFor(const std::string& field) const;
    /// By event name: its keys, where that event has it as an alias.
    std::map<std::string, Json> meaningsOf(const std::string& field) const;

private:
    void addSchema(const Json& root, const Json& schema, const std::string& field, int depth);
    void add(const std::string& field, const Json& value);

    std::map<std::string, std::set<std::string>> m_values;
    std::map<std::string, std::map<std::string, Json>> m_aliases;
};

} // namespace signalbox
