#pragma once

#include "signalbox/core/time.h"

namespace signalbox {

struct Rate {
    int count = 1;
    Duration period = std::chrono::seconds(1);
};

/// Reads `20/m` or `5/2s`. Throws InvalidInput, which calls it `what`.
Rate parseRate(const std::string& text, const std::string& what);

} // namespace signalbox
