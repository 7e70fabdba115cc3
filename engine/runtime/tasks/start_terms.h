#pragma once

#include "signalbox/tasks/task.h"

namespace signalbox {

/// As signalbox.store_task takes them. These throw InvalidInput for what is outside their limits.
Json storedForm(const RateLimit& limit);
Json storedForm(const Debounce& debounce);

} // namespace signalbox
