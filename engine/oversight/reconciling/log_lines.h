#pragma once

#include "signalbox/oversight/queries/progress.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace signalbox {

/// A receiver's log: a file, which may be gzipped, standard input for "-", or pasted text.
struct LogSource {
    /// A file's path, or what the text is called.
    std::string path;
    std::optional<std::string> text = {};

    /// Without its folder.
    std::string name() const;
};

struct LogLine {
    std::string_view text = {};
    std::size_t source = 0;
    std::int64_t number = 0;
    /// A line of over a mebibyte comes in pieces.
    bool isPiece = false;
};

/// Streams the lines of one log after another. Returns false if it was stopped. Throws InvalidInput if a log cannot be
/// read to its end.
bool forEachLogLine(const std::vector<LogSource>& sources, Progress& progress,
                    const std::function<void(const LogLine&)>& take);

/// With the escapes of URLs, JSON and nginx undone: %3A, \/, \u00fc, \x22. It may be a view of `room`.
std::string_view unescaped(std::string_view line, std::string& room);

} // namespace signalbox
