#pragma once

#include "tests/engine/model/history.h"

namespace signalbox::test::model {

/// What the receiver should get, by the rules alone.
std::vector<Arrival> expectedArrivals(const History& history, Workers workers);

/// What it gets from the real engine. The histories run side by side in one database, under names of their own.
std::vector<std::vector<Arrival>> realArrivals(const std::vector<History>& histories, Workers workers);

} // namespace signalbox::test::model
