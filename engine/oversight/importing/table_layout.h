#pragma once

#include "signalbox/oversight/importing/csv_rows.h"

namespace signalbox {

/// How a table is laid out, as far as its beginning tells.
struct TableLayout {
    char separator = ',';
    CsvRow header;
    /// Those of the beginning that follow the header.
    std::vector<CsvRow> rows;

    /// `schema` helps to find the header, if there is one. Throws InvalidInput for what is ambiguous.
    static TableLayout of(const std::string& beginning, const Json& schema, std::optional<char> separator);
};

/// Whether a file that begins so is a table, and not JSON.
bool isTable(std::string_view beginning);

} // namespace signalbox
