#pragma once

#include "models/tables/cell.h"
#include "signalbox/oversight/queries/list.h"

#include <any>

namespace signalbox::console {

/// A row of any type as a table holds it. `Table` and `ListPage` give pages the row back under its own type.
struct Record {
    /// Unique in its table.
    QString id = {};
    QList<Cell> cells = {};
    Cursor cursor = {};
    /// It has stopped matching, and is only kept so that the others do not move.
    bool gone = false;
    std::shared_ptr<const std::any> row = {};
    /// In a list that is sorted by a column: its place in the list's own order.
    qsizetype ownPlace = 0;

    bool isEmpty() const { return !row; }
    template <typename Item>
    const Item& as() const {
        return std::any_cast<const Item&>(*row);
    }
    /// Whether they look the same.
    bool operator==(const Record& other) const { return id == other.id && gone == other.gone && cells == other.cells; }
};

using Records = QList<Record>;

/// None for an empty record.
template <typename Item>
std::optional<Item> itemOf(const Record& record) {
    return record.isEmpty() ? std::nullopt : std::optional(record.as<Item>());
}

template <typename Item>
std::vector<Item> itemsOf(const Records& records) {
    std::vector<Item> items;
    for (const Record& record : records)
        items.push_back(record.as<Item>());
    return items;
}

inline QStringList idsOf(const Records& records) {
    QStringList ids;
    for (const Record& record : records)
        ids.append(record.id);
    return ids;
}

} // namespace signalbox::console
