#include "app/ctl/bulk.h"
#include "app/ctl/output.h"
#include "signalbox/maintenance/maintenance.h"
#include "signalbox/oversight/queries/status.h"
#include "signalbox/oversight/queries/words.h"

namespace signalbox::ctl {
namespace {

struct UpkeepOptions {
    bool dryRun = false;
    bool json = false;
};

int maintain(Session& session, const UpkeepOptions& options) {
    const Operator actor = session.actor();
    LongWork work;
    const auto asJson = [](const MaintenanceCounts& found) {
        Json counts{{"dedupe_keys", 0}, {"events", 0}, {"dedupe_hits", 0}, {"effects", 0}, {"executions", 0}};
        for (const auto& [what, count] : found)
            counts.set(what, count);
        return counts;
    };
    const auto goOn = [&](const MaintenanceCounts& soFar) {
        work.report(0, 0, countsInWords(asJson(soFar)));
        return !work.stopRequested();
    };
    MaintenanceCounts held;
    Json counts = asJson(runMaintenance(actor.forWriting(), {options.dryRun, actor.name(), goOn, &held}));
    work.clearLine();
    const std::string removed = (options.dryRun ? "would remove " : "removed ") + countsInWords(counts);
    for (Json& reasons = counts.set("held", Json::object()); const auto& [reason, count] : held)
        reasons.set(reason, count);
    printEither(options.json, counts, removed);
    for (const auto& [reason, count] : options.json ? MaintenanceCounts() : held)
        printResult(printable(words::count(count) + " kept past their retention for " + reason));
    if (work.stopRequested())
        printNotice("stopped before the end");
    return work.stopRequested() ? 1 : 0;
}

int reclaim(Session& session, bool json) {
    const std::int64_t count = session.actor().deliveries().reclaimLeases();
    printEither(json, Json{{"reclaimed", count}}, "reclaimed " + words::count(count, "lease"));
    return 0;
}

int doubt(Session& session, const Confirmation& options) {
    options.check();
    const std::int64_t pending = session.read(EngineStatus::read).sumOf(&ChannelRow::pending);
    const std::int64_t changed = options.yes ? session.actor().deliveries().doubtPending(options.note) : 0;
    if (options.json) {
        printResult(Json{{"dry_run", !options.yes}, {"matched", pending}, {"changed", changed}}.dump());
    } else if (options.yes) {
        printResult("made " + words::count(changed, "pending effect") + " ambiguous");
    } else {
        printResult("Doubt " + words::count(pending, "pending effect") +
                    "? All become ambiguous, except in the inbox and on idempotent channels.");
        printNotice("Nothing was changed. To do it, pause every channel and add --yes --note TEXT.");
    }
    return 0;
}

} // namespace

void declareUpkeep(const Command& program) {
    const Command maintenance =
        program.add("maintenance", "Forget old dedupe keys and remove old events now", {"maintenance --dry-run"});
    const auto options = std::make_shared<UpkeepOptions>();
    maintenance.take({"--dry-run", "Count what would go, and change nothing"}, options->dryRun);
    maintenance.take({"--json", "Print the counts as JSON"}, options->json);
    maintenance.runs(options, maintain);

    const Command reclaiming =
        program.add("reclaim", "Settle a dead worker's expired leases now, as workers do", {"reclaim"});
    const auto json = std::make_shared<bool>();
    reclaiming.take({"--json", "Print the count as JSON"}, *json);
    reclaiming.runs(json, reclaim);

    const Command doubting =
        program.add("doubt", "After a restore: make what is pending ambiguous, as it may have been sent",
                    {"doubt --yes --note 'restored from the nightly backup'"});
    const auto confirmation = std::make_shared<Confirmation>();
    confirmation->declare(doubting);
    doubting.runs(confirmation, doubt);
}

} // namespace signalbox::ctl
