#include "signalbox/oversight/importing/csv_rows.h"

#include "signalbox/core/errors.h"

#include <csv.h>

#include <algorithm>

namespace signalbox {

std::size_t CsvRow::width() const {
    return cells.rend() -
           std::find_if(cells.rbegin(), cells.rend(), [](const std::string& cell) { return !cell.empty(); });
}

CsvRows::CsvRows(TextSource text, char separator)
    : m_text(std::move(text)), m_parser(new csv_parser(), [](csv_parser* parser) {
          csv_free(parser);
          delete parser;
      }) {
    // Not strict, which would refuse a size such as 5" in a cell without quotes.
    csv_init(m_parser.get(), CSV_REPALL_NL);
    csv_set_delim(m_parser.get(), separator);
    csv_set_blk_size(m_parser.get(), 65536);
}

void CsvRows::takeCell(void* bytes, std::size_t size, void* self) {
    static_cast<CsvRows*>(self)->m_row.cells.emplace_back(size > 0 ? std::string(static_cast<const char*>(bytes), size)
                                                                   : "");
}

void CsvRows::endRow(int /*letter*/, void* self) {
    auto& rows = *static_cast<CsvRows*>(self);
    if (CsvRow row = std::exchange(rows.m_row, {rows.m_line, {}}); row.width() > 0)
        rows.m_rows.push_back(std::move(row));
    rows.m_rowBytes = 0;
}

void CsvRows::parse(std::string_view piece) {
    // A line at a time, as libcsv counts none.
    while (!piece.empty() && m_failure.empty()) {
        const std::string_view line = piece.substr(0, std::min(piece.find_first_of("\r\n"), piece.size() - 1) + 1);
        const bool endsCrLf = line == "\n" && m_last == '\r';
        m_last = line.back();
        m_line += m_last == '\r' || (m_last == '\n' && !endsCrLf) ? 1 : 0;
        if ((m_rowBytes += line.size()) > 2 * maxPayloadBytes)
            m_failure = "the row is over the limit of 1 MiB, or a quote in it is never closed";
        csv_parse(m_parser.get(), line.data(), line.size(), takeCell, endRow, this);
        piece.remove_prefix(line.size());
    }
}

std::optional<CsvRow> CsvRows::next() {
    while (m_rows.empty() && !m_hasEnded && m_failure.empty()) {
        const std::string piece = m_text();
        parse(piece);
        if ((m_hasEnded = piece.empty())) {
            csv_set_opts(m_parser.get(), CSV_STRICT | CSV_STRICT_FINI);
            if (csv_fini(m_parser.get(), takeCell, endRow, this) != 0)
                m_failure = "a quote in this row is never closed";
        }
    }
    if (m_rows.empty() && !m_failure.empty())
        throw InvalidInput("line " + std::to_string(m_row.line) + ": " + m_failure);
    if (m_rows.empty())
        return std::nullopt;
    CsvRow row = std::move(m_rows.front());
    m_rows.pop_front();
    return row;
}

} // namespace signalbox
