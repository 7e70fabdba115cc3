#include "models/tables/list_source.h"

namespace signalbox::console {
namespace {

constexpr int mostSorted = 2000;
constexpr std::int64_t mostExaminedToSort = 500'000;

/// Numbers by their value, also in a column of text. Empty cells come first.
std::tuple<int, double, QString> sortKeyOf(const Cell& cell) {
    if (const auto* number = std::get_if<qint64>(&cell.value))
        return {1, static_cast<double>(*number), {}};
    if (const auto* time = std::get_if<QDateTime>(&cell.value))
        return {1, static_cast<double>(time->toMSecsSinceEpoch()), {}};
    if (const auto* status = std::get_if<Status>(&cell.value))
        return {2, 0, toQString(status->name)};
    const auto* text = std::get_if<QString>(&cell.value);
    if (!text || text->isEmpty())
        return {};
    if (Json::isNumberText(text->toStdString()))
        return {1, text->toDouble(), {}};
    return {2, 0, text->toCaseFolded()};
}

RecordSlice allOf(const ListSource& list, Reader& reader) {
    RecordSlice all = list.read(reader, {.limit = mostSorted + 1});
    while (all.more && all.rows.size() <= mostSorted && all.examined < mostExaminedToSort) {
        const RecordSlice next = list.read(reader, {.after = all.last, .limit = mostSorted + 1});
        all = {{all.first, next.last, all.examined + next.examined, next.more}, all.rows + next.rows};
    }
    if (all.more || all.rows.size() > mostSorted)
        throw TooLarge(
            "only up to 2,000 rows, among 500,000, can be sorted by this column: narrow the filters, or click "
            "its heading until the arrow is gone");
    return all;
}

} // namespace

ListSource ListSource::sortedBy(int column, Order direction) const {
    // It counts as a search, so that it is not read again each second.
    return {true, order, [list = *this, column, direction](Reader& reader, const Window& window) {
                if (window.ids || window.backward)
                    return list.read(reader, window);
                RecordSlice all = allOf(list, reader);
                for (qsizetype place = 0; place < all.rows.size(); ++place)
                    all.rows[place].ownPlace = place;
                std::ranges::stable_sort(
                    all.rows,
                    [direction](const auto& one, const auto& other) {
                        return direction == Order::Ascending ? one < other : other < one;
                    },
                    [column](const Record& record) { return sortKeyOf(record.cells[column]); });
                return all;
            }};
}

} // namespace signalbox::console
