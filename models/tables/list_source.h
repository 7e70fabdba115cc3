#pragma once

#include "models/tables/column.h"

namespace signalbox::console {

struct RecordSlice : Reach {
    Records rows = {};
};

/// A list with its filters, as records.
struct ListSource {
    bool scans = false;
    Order order = Order::Descending;
    /// In the background.
    std::function<RecordSlice(Reader&, const Window&)> read = {};

    template <ListFilter Filter>
    static ListSource of(const ListQuery<Filter>& query, const ColumnsOf<typename Filter::Row>& columns) {
        return {query.filter.scans(), query.order, [query, columns](Reader& reader, const Window& window) {
                    auto slice = query.read(reader, window);
                    RecordSlice records{slice.reach};
                    for (std::size_t index = 0; index < slice.rows.size(); ++index)
                        records.rows.append(columns.recordOf(std::move(slice.rows[index]), slice.cursors[index]));
                    return records;
                }};
    }

    /// All of its rows at once, sorted by a column. Reading it throws TooLarge if that cannot be quick.
    ListSource sortedBy(int column, Order direction) const;

    /// Those of the rows that still match.
    Records readAgain(Reader& reader, const QStringList& ids) const {
        Window window{.limit = static_cast<int>(ids.size()), .ids = std::vector<std::string>()};
        for (const QString& id : ids)
            window.ids->push_back(id.toStdString());
        return ids.isEmpty() ? Records() : read(reader, window).rows;
    }
};

} // namespace signalbox::console
