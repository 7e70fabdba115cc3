#pragma once

#include "ui/widgets/record_view.h"

namespace signalbox::console {

/// A table of few rows of one type, which are set all at once.
template <typename Item>
class Table : public RecordView {
public:
    Table(const QString& name, const ColumnsOf<Item>& columns, const Clock& clock)
        : RecordView(name, new RecordModel(columns.untyped(), clock)), m_columns(columns) {}

    void setRows(const std::vector<Item>& rows) {
        Records made;
        for (const Item& row : rows)
            made.append(m_columns.recordOf(row));
        records().setRecords(made);
    }

    std::vector<Item> rows() const { return itemsOf<Item>(records().records()); }
    std::optional<Item> current() const { return itemOf<Item>(currentRecord()); }

private:
    ColumnsOf<Item> m_columns;
};

} // namespace signalbox::console
