#include "signalbox/oversight/queries/names.h"

#include <algorithm>

namespace signalbox {

std::vector<std::string> readNames(Reader& reader, NameKind kind) {
    std::vector<std::string> names;
    for (NameRow& row : readRows(reader, NamesQuery{kind}))
        names.push_back(std::move(row.name));
    return names;
}

void requireName(Reader& reader, NameKind kind, const std::string& name) {
    const std::vector<std::string> names = readNames(reader, kind);
    if (std::ranges::find(names, name) == names.end())
        throw NotFound("there is no " + splitAt(nameOf(kind), '_').back() + ' ' + inQuotes(name) +
                       suggestion(name, names));
}

} // namespace signalbox
