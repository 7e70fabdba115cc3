#pragma once

#include "signalbox/oversight/importing/table_column.h"
#include "signalbox/oversight/importing/table_layout.h"

#include <map>

namespace signalbox {

/// Reads the rows of CSV or TSV as payloads that are typed by their events' schemas.
class TableReader {
public:
    struct Options {
        /// The event of all rows, or of those that have nothing under `nameField`.
        std::string name;
        std::string nameField;
        std::function<Json(const std::string& event)> schemaOf;
        std::optional<char> separator;
        std::optional<char> decimalMark;
        std::function<void(const std::string&)> remark;
    };

    /// `text` is the whole file, of which `beginning` has been seen. Throws InvalidInput for what is ambiguous.
    TableReader(const std::string& beginning, TextSource text, Options options);

    std::optional<FileRecord> next();

private:
    const std::vector<TableColumn>& columnsFor(const CsvRow& row);
    std::optional<char> decimalMarkOfRows();
    Json payloadOf(const CsvRow& row);

    Options m_options;
    TableLayout m_layout;
    CsvRows m_rows;
    /// Read to see whether the row before it was the last.
    std::optional<CsvRow> m_ahead;
    /// By the event's name.
    std::map<std::string, std::vector<TableColumn>> m_columns;
};

} // namespace signalbox
