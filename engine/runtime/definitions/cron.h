#pragma once

#include "signalbox/core/json.h"

namespace signalbox {

/// Five fields, or a word such as @daily, as the lists of numbers that signalbox.ticks reads: `minutes`, `hours`,
/// `days`, `months` and `weekdays`. As in Vixie cron, `either_day` says that both kinds of day are restricted and one
/// is enough. Throws InvalidInput.
Json parseCron(std::string_view text);

} // namespace signalbox
