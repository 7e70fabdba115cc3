#include "signalbox/oversight/importing/table_layout.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/core/text_decoding.h"
#include "signalbox/oversight/importing/table_column.h"

#include <algorithm>
#include <map>

namespace signalbox {
namespace {

constexpr std::size_t mostTitleRows = 20;

struct Reading {
    TableLayout layout;
    std::ptrdiff_t knownHeadings = 0;
    /// The rows that have as many cells as the header, if that has several.
    std::ptrdiff_t fittingRows = 0;

    auto merit() const { return std::pair(knownHeadings, fittingRows); }
};

std::vector<CsvRow> rowsOf(std::string text, char separator) {
    std::vector<CsvRow> rows;
    CsvRows reader([&] { return std::exchange(text, {}); }, separator);
    try {
        while (std::optional<CsvRow> row = reader.next())
            rows.push_back(std::move(*row));
    } catch (const InvalidInput&) {
        // The beginning may end inside a quote.
    }
    return rows;
}

std::ptrdiff_t knownHeadingsOf(const CsvRow& row, const Json& schema) {
    return std::ranges::count_if(
        row.cells, [&](const std::string& cell) { return !cell.empty() && TableColumn(cell, schema).isInSchema(); });
}

/// The header is the row that names the most fields. Where none names any, it is the first that is as wide as most.
Reading readWith(const std::string& beginning, const Json& schema, char separator) {
    std::vector<CsvRow> rows = rowsOf(beginning, separator);
    if (rows.empty())
        return {};
    std::map<std::size_t, int> widths;
    std::size_t usual = 0;
    for (const CsvRow& row : rows)
        ++widths[row.width()];
    for (const auto& [width, count] : widths)
        usual = usual == 0 || count >= widths[usual] ? width : usual;
    const auto header = std::max_element(
        rows.begin(), rows.begin() + std::ssize(rows) - std::max<std::ptrdiff_t>(std::ssize(rows) - mostTitleRows, 0),
        [&](const CsvRow& one, const CsvRow& other) {
            return std::pair(knownHeadingsOf(one, schema), one.width() >= usual) <
                   std::pair(knownHeadingsOf(other, schema), other.width() >= usual);
        });
    const auto fits = [&](const CsvRow& row) {
        return row.cells.size() > 1 && row.cells.size() == header->cells.size();
    };
    return {{separator, *header, {header + 1, rows.end()}},
            knownHeadingsOf(*header, schema),
            std::count_if(header, rows.end(), fits)};
}

void checkHeader(const Reading& reading, const Json& schema) {
    const CsvRow& header = reading.layout.header;
    const std::string place = "line " + std::to_string(header.line) + ": ";
    if (const std::string problem = encodingProblem(joined(header.cells)); !problem.empty())
        throw InvalidInput(place + problem);
    if (reading.knownHeadings == 0 && !schema["properties"].members().empty())
        throw InvalidInput("the table needs a header that names the event's fields, such as " +
                           storableText(joined(schema["properties"].keys()), 200));
    for (std::size_t column = 0; column < header.width(); ++column) {
        const auto hasValue = [&](const CsvRow& row) {
            return column < row.cells.size() && !row.cells[column].empty();
        };
        if (reading.knownHeadings == 0 && Json::isNumberText(header.cells[column]))
            throw InvalidInput(place + "the table needs a header, and " + inQuotes(header.cells[column]) +
                               " seems to be a value");
        if (header.cells[column].empty() && std::ranges::any_of(reading.layout.rows, hasValue))
            throw InvalidInput(place + "column " + std::to_string(column + 1) + " has values and no name");
    }
}

} // namespace

TableLayout TableLayout::of(const std::string& beginning, const Json& schema, std::optional<char> separator) {
    std::vector<Reading> readings;
    for (const char candidate : separator ? std::string(1, *separator) : ",;\t|")
        readings.push_back(readWith(beginning, schema, candidate));
    std::ranges::stable_sort(readings, std::greater(), &Reading::merit);
    if (readings.size() > 1 && readings[0].fittingRows > 0 && readings[0].merit() == readings[1].merit())
        throw InvalidInput("the separator may be " + Json(std::string(1, readings[0].layout.separator)).dump() +
                           " or " + Json(std::string(1, readings[1].layout.separator)).dump() + ": say which");
    if (!readings[0].layout.header.cells.empty())
        checkHeader(readings[0], schema);
    return readings[0].layout;
}

bool isTable(std::string_view beginning) {
    // JSON Lines may begin with some lines that are broken.
    std::size_t lines = 0;
    for (std::size_t start = 0;
         (start = beginning.find_first_not_of(" \t\r\n\x1e", start)) != std::string_view::npos && lines < mostTitleRows;
         ++lines) {
        if (beginning[start] == '{' || beginning[start] == '[')
            return false;
        start = beginning.find_first_of("\r\n", start);
    }
    return lines > 0;
}

} // namespace signalbox
