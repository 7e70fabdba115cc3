#pragma once

#include "signalbox/core/json.h"

namespace signalbox {

struct StorableJson {
    Json value;
    /// It had characters that PostgreSQL cannot store.
    bool wasMended = false;
};

/// Parses a body in which NUL, half a surrogate pair and bytes that are no text count as U+FFFD.
/// Throws InvalidInput, or TooLarge before it would take much memory.
StorableJson parseStorable(std::string_view bytes);

} // namespace signalbox
