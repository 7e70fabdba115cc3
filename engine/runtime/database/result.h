#pragma once

#include "signalbox/core/ids.h"
#include "signalbox/core/json.h"
#include "signalbox/core/time.h"

#include <memory>
#include <optional>

struct pg_result;

namespace signalbox {

/// One value of a result. It is valid as long as the Result is.
class Field {
public:
    Field(const pg_result* result, int row, int column) : m_result(result), m_row(row), m_column(column) {}

    bool isNull() const;
    /// Empty for NULL.
    std::string_view view() const;
    std::string text() const { return std::string(view()); }
    std::optional<std::string> optionalText() const { return isNull() ? std::nullopt : std::optional(text()); }
    /// 0, false and JSON null for NULL.
    std::int64_t integer() const;
    double real() const;
    bool boolean() const { return view() == "t"; }
    Json json() const { return isNull() ? Json() : Json::parse(view()); }
    Timestamp timestamp() const { return parseTimestamp(view()); }

    template <typename IdType>
    IdType id() const {
        return IdType(view());
    }
    template <typename IdType>
    std::optional<IdType> optionalId() const {
        return isNull() ? std::nullopt : std::optional(id<IdType>());
    }

private:
    const pg_result* m_result;
    int m_row;
    int m_column;
};

/// A row, and its own iterator.
class Row {
public:
    Row(const pg_result* result, int row) : m_result(result), m_row(row) {}

    Field operator[](int column) const { return {m_result, m_row, column}; }
    /// Throws std::logic_error if the result has no such column.
    Field operator[](std::string_view column) const;

    Row operator*() const { return *this; }
    Row& operator++() {
        ++m_row;
        return *this;
    }
    bool operator==(const Row&) const = default;

private:
    const pg_result* m_result;
    int m_row;
};

class Result {
public:
    explicit Result(pg_result* result);

    int size() const;
    bool empty() const { return size() == 0; }
    int columnCount() const;

    /// Throws std::logic_error if the result has no such row.
    Row operator[](int row) const;
    /// The first column of the first row.
    Field value() const { return (*this)[0][0]; }
    Row begin() const { return {m_result.get(), 0}; }
    Row end() const { return {m_result.get(), size()}; }

private:
    std::shared_ptr<pg_result> m_result;
};

} // namespace signalbox
