#pragma once

#include <string>

namespace signalbox {

/// Which database a connection string leads to, with what the environment adds, and without user or password.
std::string addressOf(const std::string& url);

} // namespace signalbox
