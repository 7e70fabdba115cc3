#include "models/actions/maintenance_run.h"

#include "signalbox/maintenance/maintenance.h"
#include "signalbox/oversight/queries/words.h"

namespace signalbox::console {
namespace {

Report runAndReport(const Database& database, MaintenanceOptions options, Progress& progress) {
    options.progress = [&](const MaintenanceCounts& soFar) {
        std::int64_t total = 0;
        for (const auto& entry : soFar)
            total += entry.second;
        progress.report(total, 0, words::count(total) + " so far");
        return !progress.stopRequested();
    };
    MaintenanceCounts held;
    options.held = &held;
    MaintenanceCounts counts = runMaintenance(database, options);
    Report report{options.dryRun ? "A run now would remove:" : "Maintenance has run."};
    if (progress.stopRequested())
        report = {"Maintenance was stopped. The next run does the rest.", Tone::Warning};
    const std::vector<std::pair<std::string, std::string>> kinds{{"dedupe_keys", "dedupe keys past their window"},
                                                                 {"events", "events"},
                                                                 {"dedupe_hits", "dedupe hits"},
                                                                 {"effects", "effects"},
                                                                 {"executions", "executions"}};
    for (const auto& [kind, what] : kinds)
        report.lines.push_back({counts[kind], options.dryRun ? what : what + " removed"});
    for (const auto& [reason, count] : held)
        report.remarks.push_back(words::count(count) + " kept past their retention for " + reason + '.');
    return report;
}

} // namespace

Report previewMaintenance(const Operator& actor, Progress& progress) {
    return runAndReport(actor.forReading(), {.dryRun = true}, progress);
}

Report maintain(const Operator& actor, Progress& progress) {
    return runAndReport(actor.forWriting(), {.by = actor.name()}, progress);
}

} // namespace signalbox::console
