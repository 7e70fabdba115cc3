#pragma once

#include "models/common/wording.h"

#include <variant>

namespace signalbox::console {

/// One value of a table, made from a member of its row.
struct Cell {
    Cell() = default;
    Cell(const QString& text) : value(shortened(text, 240)) {}
    Cell(const std::string& text) : Cell(toQString(text)) {}
    Cell(const JsonText& json) : Cell(json.text) {}
    Cell(std::int64_t number) : value(static_cast<qint64>(number)) {}
    Cell(Duration span) : Cell(span.count()) {}
    Cell(Timestamp time) : value(toQDateTime(time)) {}
    Cell(Status status, const std::string& hint) : value(std::move(status)), hint(toQString(hint)) {}
    template <DescribedEnum Enum>
    Cell(Enum status) : value(Status(status)) {}
    template <typename Value>
    Cell(const std::optional<Value>& optional) : Cell(optional ? Cell(*optional) : Cell()) {}

    static Cell ofField(const Json& json) { return json.isObject() || json.isArray() ? json.dump() : json.text(); }

    std::variant<std::monostate, QString, qint64, QDateTime, Status> value;
    /// Its tooltip, if that is not the value.
    QString hint;

    bool operator==(const Cell&) const = default;
};

} // namespace signalbox::console
