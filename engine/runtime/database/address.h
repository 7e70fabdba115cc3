#pragma once

#include <string>
#include <string_view>

namespace signalbox {

/// Which database a connection string leads to, with what the environment adds, and without user or password.
std::string addressOf(const std::string& url);

/// Whether an environment variable is one from which a worker's connection is made, such as PGPASSWORD.
bool isConnectionVariable(std::string_view name);

} // namespace signalbox
