#pragma once

#include "signalbox/database/database.h"

#include <string>

namespace signalbox::test {

/// Where signalbox.open_work differs from a recount of the open rows, and from what the rows of its executions wait
/// for. Empty if they agree.
std::string openWorkMismatches(const Database& database);

} // namespace signalbox::test
