#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace signalbox {

using Duration = std::chrono::milliseconds;
/// `Timestamp::max()` stands for PostgreSQL's 'infinity'.
using Timestamp = std::chrono::sys_time<std::chrono::microseconds>;

/// Reads `500ms`, `30s`, `5m`, `1.5h`, `1h30m`, `3d`, `1w`, `2 days` or `P3D`, up to 100 years. Throws InvalidInput.
Duration parseDuration(std::string_view text);
/// In the largest unit that is exact.
std::string formatDuration(Duration duration);

/// Reads ISO 8601 with an offset, as PostgreSQL prints it in text or JSON. Throws InvalidInput.
Timestamp parseTimestamp(std::string_view text);
/// ISO 8601 in UTC, with microseconds.
std::string formatTimestamp(Timestamp time);

} // namespace signalbox
