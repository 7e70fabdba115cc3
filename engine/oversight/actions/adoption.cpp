#include "signalbox/oversight/actions/adoption.h"

#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/worker/worker.h"

#include <future>

namespace signalbox {
namespace {

void catchUp(const Database& database, Progress& progress) try {
    using namespace std::chrono_literals;
    Worker worker(database, {.deliver = false});
    std::future<void> drained = std::async(std::launch::async, [&] { worker.drain(); });
    const auto latest = std::chrono::steady_clock::now() + 30s;
    while (drained.wait_for(100ms) == std::future_status::timeout) {
        progress.report(0, 0, "Catching up…");
        if (progress.stopRequested() || std::chrono::steady_clock::now() > latest)
            worker.requestStop();
    }
    drained.get();
} catch (const PermissionDenied&) {
    // Only the schema's owner runs a worker. What these executions send later is doubted then.
}

} // namespace

Report adoptDatabase(const Operator& actor, Adoption as, const std::string& note, Progress& progress) {
    if (as == Adoption::Moved) {
        actor.deliveries().adopt(as, note);
        return {"The database is adopted as it is, and sending goes on."};
    }
    catchUp(actor.forWriting(), progress);
    if (progress.stopRequested())
        return {.summary = "Stopped. The database is not adopted.", .tone = Tone::Warning, .unfinished = true};
    Report report;
    report.changed = actor.deliveries().adopt(as, note);
    report.summary = "The database is adopted, and sending goes on. " +
                     words::count(report.changed, "delivery is", "deliveries are") + " ambiguous.";
    if (report.changed > 0) {
        EffectFilter doubted;
        doubted.status.push_back(EffectStatus::Ambiguous);
        report.lines.push_back(
            {report.changed, "may have been sent: reconcile them with the receivers' logs", doubted});
    }
    return report;
}

} // namespace signalbox
