#include "signalbox/database/sql_files.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace signalbox {

std::string_view sqlFile(std::string_view path) {
    const auto files = sqlFiles();
    const auto found = std::ranges::find(files, path, &SqlFile::path);
    if (found == files.end())
        throw std::logic_error("no SQL file " + std::string(path) + " is compiled in");
    return found->text;
}

} // namespace signalbox
