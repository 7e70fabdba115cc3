#pragma once

#include "tests/bench/engine/bench.h"

namespace signalbox::bench {

using Measure = std::function<double(const TestDatabase&)>;

struct Comparison {
    std::string title;
    /// How many times as good as the best peer Signalbox is meant to be.
    double target = 0;
    Measure own;
    std::vector<std::pair<std::string, Measure>> peers = {};
    bool isLatency = false;
    /// What PostgreSQL alone needs for the work, and the percentage of its rate that Signalbox is meant to reach.
    Measure floor = {};
    int targetOfFloor = 0;
};

std::vector<std::pair<std::string, Measure>> peersAt(const Bench& bench, const std::vector<std::string>& names,
                                                     const std::string& workload, const Json& settings);
void compare(const Bench& bench, const Comparison& comparison);
/// What a file of tests/bench/floors gets through per second.
double floorRate(const TestDatabase& database, const std::string& file, int count);

} // namespace signalbox::bench
