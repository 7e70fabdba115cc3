#include "signalbox/maintenance/maintenance.h"

namespace signalbox {
namespace {

MaintenanceCounts plus(MaintenanceCounts counts, const Json& more) {
    for (const auto& [what, count] : more.members())
        counts[what] += count.asInt();
    return counts;
}

void noteHeld(const MaintenanceOptions& options, const Json& held) {
    if (options.held)
        *options.held = plus(*options.held, held);
}

bool mayGoOn(const MaintenanceOptions& options, const MaintenanceCounts& counts) {
    return !options.progress || options.progress(counts);
}

MaintenanceCounts previewMaintenance(const Database& database, const MaintenanceOptions& options) {
    MaintenanceCounts counts;
    for (const Row queue : database.query("select name from signalbox.queues order by name")) {
        std::optional<std::string> position;
        do {
            const Result batch =
                database.query("select counts, held, next_position from signalbox.plan_maintenance($1, $2)",
                               queue[0].text(), position);
            counts = plus(counts, batch[0]["counts"].json());
            noteHeld(options, batch[0]["held"].json());
            position = batch[0]["next_position"].optionalText();
            if (!mayGoOn(options, counts))
                return counts;
        } while (position);
    }
    return counts;
}

} // namespace

MaintenanceCounts runMaintenance(const Database& database, const MaintenanceOptions& options) {
    if (options.dryRun)
        return previewMaintenance(database, options);

    MaintenanceCounts ofFinishedRuns;
    bool stopped = false;
    for (const Row run : database.query("select signalbox.start_maintenance($1)", options.by)) {
        for (bool finished = false; !finished;) {
            const Result batch =
                database.query("select * from signalbox.continue_maintenance($1, $2)", run[0].integer(), stopped);
            const MaintenanceCounts soFar = plus(ofFinishedRuns, batch[0]["removed"].json());
            finished = batch[0]["finished"].boolean();
            if (finished) {
                ofFinishedRuns = soFar;
                noteHeld(options,
                         database.query("select held from signalbox.maintenance_runs where id = $1", run[0].integer())
                             .value()
                             .json());
            }
            stopped = stopped || !mayGoOn(options, soFar);
        }
    }
    return ofFinishedRuns;
}

} // namespace signalbox
