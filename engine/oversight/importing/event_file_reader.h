#pragma once

#include "signalbox/oversight/importing/records.h"

#include <functional>
#include <optional>

namespace signalbox {

/// Finds the JSON objects in a stream of any length: JSON Lines, arrays, or pretty-printed objects in a row.
/// After a broken one it picks up at the next, going by indentation so that it takes no inner object for an event.
class EventFileReader {
public:
    explicit EventFileReader(TextSource read) : m_read(std::move(read)) {}

    std::optional<FileRecord> next();

private:
    struct Scan;
    static constexpr int end = -1;

    int peek(std::size_t ahead = 0);
    char take();
    bool skipToRecord();
    void scanRecord(Scan& scan);
    bool endsBeforeThisLine(Scan& scan, int first) const;
    bool endsAfterValue();

    TextSource m_read;
    std::string m_text;
    std::size_t m_offset = 0;
    bool m_exhausted = false;

    std::int64_t m_line = 1;
    /// The present line's indentation, and whether nothing else of it has been taken.
    std::size_t m_indent = 0;
    bool m_atLineStart = true;
    /// Whether the file began with an array, and so may hold nothing but arrays.
    std::optional<bool> m_holdsArrays;
    bool m_inArray = false;
    /// After a broken record of several lines: deeper lines are its remains.
    std::optional<std::size_t> m_brokenIndent;
};

} // namespace signalbox
