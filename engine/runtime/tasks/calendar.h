#pragma once

#include "signalbox/tasks/context.h"

namespace signalbox {

/// As signalbox.wake_time takes it. Throws InvalidInput that names the value which cannot be read.
Json calendarOf(const Wake& wake);

/// Throws InvalidInput unless it is UTC or a place such as Europe/Berlin.
void requireTimeZone(const std::string& name);

/// As `Wake::until`, where a time without an offset is in UTC. Throws InvalidInput.
Timestamp parseInstant(const std::string& text);

/// A duration that may begin with a sign. Throws InvalidInput.
Duration parseOffset(std::string_view text);

} // namespace signalbox
