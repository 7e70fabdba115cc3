#pragma once

#include <span>
#include <string_view>

namespace signalbox {

struct SqlFile {
    std::string_view path;
    std::string_view text;
};

/// Every file under sql/, compiled in and sorted by path.
std::span<const SqlFile> sqlFiles();
/// The text of one, such as "queries/status.sql". Throws std::logic_error if there is none.
std::string_view sqlFile(std::string_view path);

} // namespace signalbox
