#pragma once

#include "signalbox/oversight/importing/records.h"

#include <deque>

struct csv_parser;

namespace signalbox {

struct CsvRow {
    /// Where it begins.
    std::int64_t line = 0;
    std::vector<std::string> cells;

    /// Up to its last cell that is not empty.
    std::size_t width() const;
};

/// The rows of a table that are not empty, each with its line.
class CsvRows {
public:
    CsvRows(TextSource text, char separator);

    /// Throws InvalidInput for a quote that is never closed, as nothing after it can be trusted.
    std::optional<CsvRow> next();

private:
    static void takeCell(void* bytes, std::size_t size, void* self);
    static void endRow(int letter, void* self);
    void parse(std::string_view piece);

    TextSource m_text;
    std::shared_ptr<csv_parser> m_parser;
    std::deque<CsvRow> m_rows;
    CsvRow m_row{1, {}};
    std::size_t m_rowBytes = 0;
    std::int64_t m_line = 1;
    char m_last = '\0';
    bool m_hasEnded = false;
    std::string m_failure;
};

} // namespace signalbox
