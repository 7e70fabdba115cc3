#pragma once

#include "models/tables/record.h"

namespace signalbox::console {

/// How one value of each row shows in a table.
struct Column {
    enum class Kind {
        Text,
        /// Ids, keys and JSON, in a fixed-width font.
        Code,
        Number,
        Bytes,
        Span,
        Time,
        /// The time left until the value.
        Countdown,
        Badge,
    };
    /// Whether it stays when the table is too narrow for every column.
    enum class Shown { Always, IfRoom };

    /// What its width is saved under.
    QString name;
    QString title;
    Kind kind = Kind::Text;
    /// In pixels. For Text and Code it is the least, and they share what is left over in proportion.
    int width = 100;
    Shown shown = Shown::Always;
    /// Of a number above zero.
    Tone tone = Tone::Neutral;
    /// The rows behind a cell, which a click or Enter opens.
    std::function<Link(const Record&)> link = {};

    bool isNumeric() const { return kind == Kind::Number || kind == Kind::Bytes || kind == Kind::Span; }
    bool stretches() const { return kind == Kind::Text || kind == Kind::Code; }
};

using Columns = QList<Column>;

/// A column of rows of one type. It is named by a member, so a wrong one does not compile.
template <typename Item>
struct ColumnOf : Column {
    using CellMaker = std::function<Cell(const Item&)>;

    template <typename Value>
    ColumnOf(Value Item::*member, const QString& title, Kind kind, int width, Shown shown = Shown::Always)
        : ColumnOf(toQString(nameOf(member)), member, title, kind, width, shown) {}
    /// For a value that is worked out from the row.
    ColumnOf(const QString& name, CellMaker cell, const QString& title, Kind kind, int width,
             Shown shown = Shown::Always)
        : Column{name, title, kind, width, shown}, cell(std::move(cell)) {}

    ColumnOf leadingTo(std::function<Link(const Item&)> rows, Tone numberTone = Tone::Neutral) && {
        link = [rows](const Record& record) { return rows(record.as<Item>()); };
        tone = numberTone;
        return *this;
    }

    CellMaker cell;
};

template <typename Item>
struct ColumnsOf : std::vector<ColumnOf<Item>> {
    using std::vector<ColumnOf<Item>>::vector;

    Columns untyped() const { return {this->begin(), this->end()}; }

    /// A row is known by its `id`, or else by its `name`.
    Record recordOf(Item row, Cursor cursor = {}) const {
        Record record{.cursor = std::move(cursor)};
        if constexpr (requires { row.id; })
            record.id = toQString(*toParameter(row.id));
        else
            record.id = toQString(row.name);
        for (const ColumnOf<Item>& column : *this)
            record.cells.append(column.cell(row));
        record.row = std::make_shared<std::any>(std::move(row));
        return record;
    }
};

} // namespace signalbox::console
