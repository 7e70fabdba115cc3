#pragma once

#include "signalbox/core/time.h"

namespace signalbox {

/// Which way a span counts from now.
enum class Towards { Past, Future };

/// A time as a person types it: an instant, a date, or an age such as `2h`, which is counted back from `now`.
/// A date is its first moment. Without an offset it is local time. Throws InvalidInput.
Timestamp parseTypedTime(std::string_view text, Timestamp now, Towards way = Towards::Past);

} // namespace signalbox
