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
    /// How the file was read, where that may surprise.
    std::vector<std::string> remarks = {};
};

struct RefusedLine {
    std::int64_t line = 0;
    std::string reason;
};

struct ImportedEvent {
    std::int64_t line = 0;
    std::string name;
    Json payload;
    std::optional<std::string> dedupeKey = {};
    Json metadata = {};

    Json asJson() const;
};

inline constexpr std::size_t eventsInAPreview = 5;

struct ImportOptions {
    /// The field, or dotted path, whose string or number is each event's dedupe key. Empty: no keys.
    std::string dedupeField = {};
    Json metadata = {};
    /// The fields with each event's name, and with the time that its metadata keeps as `occurred_at`.
    std::string nameField = {};
    std::string timeField = {};
    /// The path of the list that has the events, in a JSON document.
    std::string items = {};
    /// Of a table. They are found out unless they are given.
    std::optional<char> separator = {};
    std::optional<char> decimalMark = {};
    /// If set, nothing is stored. This gets what would be, and returning false stops the import.
    std::function<bool(const ImportedEvent&)> inPlaceOfStoring = {};
    /// Called after each batch, and a few times a second while a pipe is silent. Returning false stops the
    /// import; what is stored stays.
    std::function<bool(const ImportReport&)> progress = {};
    /// Called for each line that is refused. The rest of the file still goes in.
    std::function<void(const RefusedLine&)> refused = {};
};

/// Emits each row or JSON object of a file as an event called `name`, in batches and in constant memory. It reads CSV,
/// TSV, JSON Lines, an array, or pretty-printed objects one after another. "-" is standard input. It blocks, and the
/// callbacks run on the caller's thread. Throws InvalidInput if the file cannot be read.
ImportReport importEvents(const Client& client, std::string_view name, const std::filesystem::path& file,
                          const ImportOptions& options = {});

} // namespace signalbox
