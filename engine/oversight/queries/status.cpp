#include "signalbox/oversight/queries/status.h"

#include "signalbox/core/text.h"
#include "signalbox/oversight/queries/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox {

std::string WorkerRow::load() const {
    if (state == WorkerState::Lost)
        return {};
    std::vector<std::string> parts;
    if (cpuPercent)
        parts.push_back(fmt::format("{}% CPU", *cpuPercent));
    // A worker takes more executions than it has threads, so that none of those has to wait.
    if (threads)
        parts.push_back(fmt::format("{} of {} threads", std::min(running, *threads), *threads));
    parts.push_back(words::count(sending, "send"));
    return joined(parts);
}

std::int64_t EngineStatus::livingWorkers() const {
    return std::ssize(workers) - std::ranges::count(workers, WorkerState::Lost, &WorkerRow::state);
}

} // namespace signalbox
