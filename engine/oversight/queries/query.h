#pragma once

#include "signalbox/core/reflection.h"
#include "signalbox/database/sql_files.h"
#include "signalbox/oversight/queries/reader.h"
#include "signalbox/oversight/queries/statement.h"

namespace signalbox {

/// A struct whose members are the parameters of a query, and whose `Row` has its columns. It names a `file` under
/// sql/reads, or has its own `sql`.
template <typename Struct>
concept Query = DescribedStruct<Struct> && DescribedStruct<typename Struct::Row>;

template <Query Struct>
const Statement& statementOf(Order order = Order::Descending) {
    const auto source = []() -> std::string_view {
        if constexpr (requires { Struct::sql; })
            return Struct::sql;
        else
            return sqlFile("reads/" + std::string(Struct::file) + ".sql");
    };
    if (order == Order::Ascending) {
        static const Statement ascending(source(), order);
        return ascending;
    }
    static const Statement descending(source(), order);
    return descending;
}

template <DescribedEnum Enum>
Parameter toParameter(Enum value) {
    return nameOf(value);
}

/// A list of enums is a choice among them, and an empty one is NULL, which lets all pass.
template <DescribedStruct Struct>
NamedParameters parametersOf(const Struct& given) {
    NamedParameters parameters;
    forEachMember<Struct>([&]<typename Value>(const std::string& name, Value Struct::*member) {
        parameters[name] = toParameter(given.*member);
        if constexpr (requires { requires isVector<Value> && DescribedEnum<typename Value::value_type>; }) {
            if ((given.*member).empty())
                parameters[name].reset();
        }
    });
    return parameters;
}

/// Text is empty for NULL. Any other type must be an optional to take one.
template <typename Value>
Value valueOf(const Field& field) {
    if constexpr (isOptional<Value>) {
        return field.isNull() ? Value() : valueOf<typename Value::value_type>(field);
    } else if constexpr (std::same_as<Value, std::string> || std::same_as<Value, JsonText>) {
        return {field.text()};
    } else {
        if (field.isNull())
            throw std::logic_error("a column is NULL, and its member is no optional");
        if constexpr (DescribedEnum<Value>)
            return enumNamed<Value>(field.view());
        else if constexpr (isId<Value>)
            return field.id<Value>();
        else if constexpr (std::same_as<Value, Timestamp>)
            return field.timestamp();
        else if constexpr (std::same_as<Value, bool>)
            return field.boolean();
        else if constexpr (isVector<Value>)
            return fromJson<Value>(field.json());
        else
            return Value(field.integer());
    }
}

template <DescribedStruct Struct>
Struct structOf(const Row& row) {
    Struct value;
    forEachMember<Struct>([&]<typename Value>(const std::string& name, Value Struct::*member) {
        value.*member = valueOf<Value>(row[name]);
    });
    return value;
}

/// Inside a snapshot.
template <Query Struct>
std::vector<typename Struct::Row> readRows(Reader& reader, const Struct& query) {
    const Statement& statement = statementOf<Struct>();
    std::vector<typename Struct::Row> rows;
    for (const Row row : reader.run(statement.sql, statement.bind(parametersOf(query))))
        rows.push_back(structOf<typename Struct::Row>(row));
    return rows;
}

template <Query Struct>
std::optional<typename Struct::Row> readRow(Reader& reader, const Struct& query) {
    auto rows = readRows(reader, query);
    return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
}

/// A row for an export or the command line: every member is there, and what is absent or empty is null.
template <DescribedStruct Struct>
Json rowAsJson(const Struct& row) {
    Json object;
    forEachMember<Struct>([&]<typename Value>(const std::string& name, Value Struct::*member) {
        Json value = toJson(row.*member);
        if constexpr (std::same_as<Value, std::string>) {
            value = value.text().empty() ? Json() : value;
        } else if constexpr (std::convertible_to<Value, std::optional<Timestamp>>) {
            // As PostgreSQL writes it in JSON.
            if (value.text().ends_with('Z'))
                value = value.text().substr(0, value.text().size() - 1) + "+00:00";
        }
        object.set(name, std::move(value));
    });
    return object;
}

} // namespace signalbox
