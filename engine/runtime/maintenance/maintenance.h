#pragma once

#include "signalbox/database/database.h"

#include <map>

namespace signalbox {

/// Counts by what they count: "dedupe_keys" (forgotten), "events", "dedupe_hits", "effects" and "executions".
using MaintenanceCounts = std::map<std::string, std::int64_t>;

struct MaintenanceOptions {
    /// Counts what a run would remove, and changes nothing. It works for the read-only role.
    bool dryRun = false;
    std::string by = {};
    /// Called after each batch with the counts so far. Returning false stops the run there.
    std::function<bool(const MaintenanceCounts&)> progress = {};
    /// Gets the events and invoked executions that are past their retention and stay, counted by the reason.
    MaintenanceCounts* held = nullptr;
};

/// Runs the maintenance of every queue now, in short batches.
MaintenanceCounts runMaintenance(const Database& database, const MaintenanceOptions& options = {});

} // namespace signalbox
