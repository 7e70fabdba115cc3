#pragma once

#include "tests/engine/model/history.h"

namespace signalbox::test::model {

/// What the receiver should get, by the rules alone.
std::vector<Arrival> expectedArrivals(const History& history, Workers workers);

/// What it gets from the real engine. The histories run side by side in one database, under names of their own.
std::vector<std::vector<Arrival>> realArrivals(const std::vector<History>& histories, Workers workers);

/// Runs the histories on the real engine up to a moment, takes the verdict on each, and then lets only time pass and
/// receivers answer. One that was ok must end all its open work, and one with nothing wrong must have been ok.
std::vector<std::string> falseVerdicts(const std::vector<History>& histories, int moment);

enum class Erasure { Whole, Field };
/// Runs the histories with a marker for each team, erases one team after a moment, and runs the rest. Its marker must
/// be in no table and no later request.
std::vector<std::string> tracesAfterErasing(const std::vector<History>& histories, int moment, Erasure how);

} // namespace signalbox::test::model
