#pragma once

#include <string>

namespace signalbox {

/// Throws the type from errors.h that stands for a SQLSTATE.
[[noreturn]] void throwServerError(const std::string& sqlState, const std::string& message, const std::string& field);

/// libpq's message on one line.
std::string tidyConnectionError(const std::string& message);

} // namespace signalbox
