#include "signalbox/oversight/queries/list.h"

namespace signalbox {
namespace {

Cursor cursorOf(const Row& row) {
    return {row["position"].text(), row["tiebreak"].text()};
}

Parameter unlessEmpty(const std::string& text) {
    return text.empty() ? std::nullopt : Parameter(text);
}

} // namespace

NamedParameters parametersOf(const Window& window, int sliceSize) {
    return {{"position", unlessEmpty(window.after.position)},
            {"tiebreak", unlessEmpty(window.after.tiebreak)},
            {"limit", toParameter(window.limit)},
            {"slice", toParameter(sliceSize)},
            {"whole", toParameter(window.whole)},
            {"ids", toParameter(window.ids)}};
}

Reach readWindow(Reader& reader, const Statement& statement, const NamedParameters& filters, int leastSlice,
                 const Window& window, const std::function<void(const Row&, Cursor)>& take) {
    const int sliceSize = std::max(leastSlice, window.limit);
    const Result found = reader.run(statement.sql, statement.bind(filters, parametersOf(window, sliceSize)));
    if (found.empty())
        return {window.after, window.after};
    for (const Row row : found) {
        if (row["matches"].boolean())
            take(row, cursorOf(row));
    }
    const Row last = found[found.size() - 1];
    const std::int64_t examined = last["ordinal"].integer();
    return {cursorOf(found[0]), cursorOf(last), examined, found.size() == window.limit || examined == sliceSize};
}

} // namespace signalbox
