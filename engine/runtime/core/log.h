#pragma once

#include <fmt/core.h>

#include <string_view>

/// The engine logs through the spdlog logger named "signalbox". Unless the program has registered one, it
/// writes to standard error at the level in SIGNALBOX_LOG (debug, info, warn, error or off).
namespace signalbox::log {

enum class Level { Debug, Info, Warn, Error };

/// Throws InvalidInput if SIGNALBOX_LOG names no level. The log then goes on at info.
void checkLevel();

/// From here on only errors are logged, unless SIGNALBOX_LOG names a level.
void quietenUnlessAsked();

void write(Level level, std::string_view message);

template <typename... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::Debug, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::Info, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::Warn, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::Error, fmt::format(format, std::forward<Args>(args)...));
}

} // namespace signalbox::log
