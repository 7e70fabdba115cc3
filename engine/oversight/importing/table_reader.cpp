#include "signalbox/oversight/importing/table_reader.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/core/text_decoding.h"
#include "signalbox/oversight/importing/written_numbers.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox {

namespace {

bool looksLikeTotals(const CsvRow& row) {
    static const std::set<std::string> labels{"total", "totals", "grandtotal", "sum", "summe", "gesamt"};
    std::vector<std::string> cells = row.cells;
    std::erase(cells, "");
    std::erase(cells.front(), ':');
    return cells.size() > 1 && labels.contains(foldedName(cells.front())) &&
           std::all_of(cells.begin() + 1, cells.end(),
                       [](const std::string& cell) { return numberWithMark(cell, '.') || numberWithMark(cell, ','); });
}

} // namespace

TableReader::TableReader(const std::string& beginning, TextSource text, Options options)
    : m_options(std::move(options)),
      m_layout(TableLayout::of(beginning, m_options.nameField.empty() ? m_options.schemaOf(m_options.name) : Json(),
                               m_options.separator)),
      m_rows(std::move(text), m_layout.separator) {
    const std::vector<std::string>& headings = m_layout.header.cells;
    std::vector<std::pair<std::vector<std::string>, std::string>> fields;
    for (std::size_t column = 0; column < headings.size(); ++column) {
        if (!headings[column].empty())
            fields.emplace_back(columnsFor({})[column].keys(), headings[column]);
    }
    std::ranges::sort(fields);
    const auto overlap = std::ranges::adjacent_find(fields, [](const auto& one, const auto& next) {
        return std::ranges::mismatch(one.first, next.first).in1 == one.first.end();
    });
    if (overlap != fields.end())
        throw InvalidInput(fmt::format("line {}: the columns {} and {} are for the same field", m_layout.header.line,
                                       inQuotes(overlap->second), inQuotes(std::next(overlap)->second)));
    if (m_layout.header.line > 1)
        m_options.remark(
            fmt::format("the header is on line {}, and what is above it is passed over", m_layout.header.line));
    if (m_options.nameField.empty() && m_options.schemaOf(m_options.name).isNull())
        m_options.remark(m_options.name + " has no schema, so every value is text");
    if (!m_options.decimalMark)
        m_options.decimalMark = decimalMarkOfRows();
}

const std::vector<TableColumn>& TableReader::columnsFor(const CsvRow& row) {
    constexpr std::size_t mostNamesKept = 1000;
    const std::vector<std::string>& headings = m_layout.header.cells;
    std::string name = m_options.name;
    for (std::size_t column = 0; !m_options.nameField.empty() && column < std::min(headings.size(), row.cells.size());
         ++column) {
        if (foldedName(headings[column]) == foldedName(m_options.nameField) && !row.cells[column].empty())
            name = storableText(row.cells[column]);
    }
    if (m_columns.size() > mostNamesKept)
        m_columns.clear();
    std::vector<TableColumn>& columns = m_columns[name];
    if (columns.empty()) {
        const Json schema = m_options.schemaOf(name);
        for (const std::string& heading : headings)
            columns.emplace_back(heading, schema);
    }
    return columns;
}

/// None if the numbers at the beginning do not tell, or disagree.
std::optional<char> TableReader::decimalMarkOfRows() {
    std::set<char> shown;
    bool hasCommas = false;
    for (const CsvRow& row : m_layout.rows) {
        const std::vector<TableColumn>& columns = columnsFor(row);
        for (std::size_t column = 0; column < std::min(columns.size(), row.cells.size()); ++column) {
            if (!columns[column].takesNumbers())
                continue;
            hasCommas = hasCommas || row.cells[column].find(',') != std::string::npos;
            if (const std::optional<char> mark = decimalMarkShownBy(row.cells[column]))
                shown.insert(*mark);
        }
    }
    // Where a comma is the decimal mark, spreadsheets do not put one between the cells.
    if (shown.empty() && !hasCommas && m_layout.separator == ',' && m_layout.header.cells.size() > 1)
        return '.';
    return shown.size() == 1 ? std::optional(*shown.begin()) : std::nullopt;
}

Json TableReader::payloadOf(const CsvRow& row) {
    const CsvRow& header = m_layout.header;
    if (row.width() > header.width() || row.cells.size() < header.width())
        throw InvalidInput(fmt::format("the row has {} cells, and the header {}", row.cells.size(), header.width()));
    const std::vector<TableColumn>& columns = columnsFor(row);
    Json payload = Json::object();
    for (std::size_t column = 0; column < header.width(); ++column) {
        try {
            if (const std::string problem = encodingProblem(row.cells[column]); !problem.empty())
                throw InvalidInput(problem);
            if (header.cells[column].empty() && !row.cells[column].empty())
                throw InvalidInput("it has a value and no name");
            columns[column].put(row.cells[column], m_options.decimalMark, payload);
        } catch (const InvalidInput& mistake) {
            throw InvalidInput(
                fmt::format("column {} ({}): {}", column + 1, storableText(header.cells[column], 80), mistake.what()));
        }
    }
    return payload;
}

std::optional<FileRecord> TableReader::next() {
    std::optional<CsvRow> row;
    // Files that were joined repeat their header.
    do
        row = m_ahead ? std::exchange(m_ahead, std::nullopt) : m_rows.next();
    while (row && (row->line <= m_layout.header.line || row->cells == m_layout.header.cells));
    if (!row)
        return std::nullopt;
    FileRecord record{row->line, {}, {}, joined(row->cells).size()};
    try {
        record.payload = payloadOf(*row);
    } catch (const InvalidInput& mistake) {
        record.problem = mistake.what();
    }
    if (looksLikeTotals(*row) && !(m_ahead = m_rows.next()))
        record.problem = "the last row seems to hold the totals of the others. If it is an event, move it up";
    return record;
}

} // namespace signalbox
