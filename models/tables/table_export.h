#pragma once

#include "models/common/wording.h"
#include "signalbox/oversight/queries/list.h"

#include <QSaveFile>

namespace signalbox::console {

/// Writes rows in full as CSV, or as JSON Lines if the name ends in .jsonl. The file appears whole or not at all.
class TableExport {
public:
    /// Throws Error if the file cannot be written.
    explicit TableExport(const QString& path);

    template <DescribedStruct Item>
    void write(const std::vector<Item>& rows) {
        for (const Item& row : rows)
            writeRow(rowAsJson(row));
    }
    qint64 rows() const { return m_rows; }
    /// Returns how many rows there were.
    qint64 finish();

    /// Quoted, and with an apostrophe before anything that a spreadsheet would take for a formula.
    static QString csvCell(const QString& text);

private:
    void writeRow(Json row);
    void check(bool succeeded) const;

    QSaveFile m_file;
    bool m_jsonLines;
    qint64 m_rows = 0;
};

/// Exports every row that matches, or only those of `ids`. Returns their number, or nothing if it was stopped.
template <ListFilter Filter>
std::optional<qint64> exportList(Reader& reader, const ListQuery<Filter>& query, const QString& path,
                                 Progress& progress, const std::optional<std::vector<std::string>>& ids = {}) {
    TableExport file(path);
    // Small batches, because each payload may be a mebibyte.
    const bool complete =
        query.walk(reader, {.limit = 50, .whole = true, .ids = ids}, progress, [&](const auto& slice) {
            file.write(slice.rows);
            progress.report(file.rows(), 0, words::count(file.rows(), "row") + " written");
            return true;
        });
    return complete ? std::optional(file.finish()) : std::nullopt;
}

} // namespace signalbox::console
