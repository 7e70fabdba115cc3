#pragma once

#include "signalbox/events/client.h"

#include <filesystem>

namespace signalbox {

struct ImportReport {
    std::int64_t stored = 0;
    /// Dedupe hits.
    std::int64_t repeated = 0;
    std::int64_t refused = 0;
    std::int64_t bytesRead = 0;
    /// 0 if the size is not known, as with a pipe.
    std::int64_t bytesTotal = 0;
    /// Everything that begins on or before this line is counted above.
    std::int64_t lastLine = 0;
    /// `progress` ended the import early.
    bool stopped = false;
};

struct RefusedLine {
    std::int64_t line = 0;
    std::string reason;
};

struct ImportOptions {
    /// The field, or dotted path, whose string or number is each event's dedupe key. Empty: no keys.
    std::string dedupeField = {};
    Json metadata = {};
    /// Called after each batch, and a few times a second while a pipe is silent. Returning false stops the
    /// import; what is stored stays.
    std::function<bool(const ImportReport&)> progress = {};
    /// Called for each line that is refused. The rest of the file still goes in.
    std::function<void(const RefusedLine&)> refused = {};
};

/// Emits each JSON object of a file as an event called `name`, in batches and in constant memory. It reads JSON
/// Lines, an array, or pretty-printed objects one after another, in UTF-8 or UTF-16. "-" is standard input.
/// It blocks, and the callbacks run on the caller's thread. Throws InvalidInput if the file cannot be read.
ImportReport importEvents(const Client& client, std::string_view name, const std::filesystem::path& file,
                          const ImportOptions& options = {});

} // namespace signalbox
