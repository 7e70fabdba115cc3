#pragma once

#include "signalbox/core/json.h"

#include <functional>
#include <optional>

namespace signalbox {

/// Returns the next piece of a file's text in UTF-8, and none at the end.
using TextSource = std::function<std::string()>;

struct FileRecord {
    /// Where it begins.
    std::int64_t line = 0;
    Json payload;
    /// Why it cannot be an event. Empty if it can.
    std::string problem;
    std::size_t bytes = 0;
};

} // namespace signalbox
