#pragma once

#include "signalbox/database/database.h"

namespace signalbox::bench {

void seed(const Database& database, std::int64_t events, std::int64_t waits, std::int64_t failures);

/// The bodies of child processes, so that the console's memory and processor time are its own.
[[noreturn]] void runWorker(const Database& database);
[[noreturn]] void runEmitter(const Database& database, int eventsPerSecond);

/// Emits batches as fast as the worker dispatches them, and returns events per second.
double engineThroughput(const Database& database, Duration span);

} // namespace signalbox::bench
