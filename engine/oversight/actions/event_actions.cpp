#include "signalbox/oversight/actions/event_actions.h"

#include "signalbox/oversight/queries/replay_line.h"
#include "signalbox/oversight/queries/words.h"

namespace signalbox {
namespace {

Target targetOfEvent(const EventRow& row) {
    return {row.id.text(), "named " + row.name};
}

Report replayInBatches(const Database& database, const Targets& targets, const ReplayOptions& options,
                       Progress& progress) {
    std::map<std::tuple<ReplayOutcome, std::string, std::string>, std::int64_t> counts;
    std::int64_t events = 0;
    const auto replay = [&](const Targets::Batch& batch) {
        for (const ReplayItem& item : replayEvents(database, idsAs<EventId>(batch), options))
            ++counts[{item.outcome, item.target, item.outcome == ReplayOutcome::Suppressed ? item.reason : ""}];
        events += std::ssize(batch);
    };
    Report report = targets.forEachBatch(progress, replay);

    std::map<ReplayOutcome, std::int64_t> totals;
    std::int64_t delivered = 0;
    for (const auto& [key, count] : counts) {
        const auto& [outcome, target, reason] = key;
        const ReplayLine line = lineOfReplay({{}, outcome, target, {}, reason}, options);
        report.lines.push_back({count, line.text, options.dryRun ? Link() : line.rows,
                                Json{{"outcome", nameOf(outcome)}, {"target", target}}});
        if (!reason.empty())
            report.lines.back().key.set("reason", reason);
        totals[outcome] += count;
        delivered += reason.starts_with("already delivered") ? count : 0;
    }
    const std::string sent =
        words::count(totals[ReplayOutcome::Queued] + totals[ReplayOutcome::Requeued], "delivery", "deliveries");
    const std::string suppressed = words::count(totals[ReplayOutcome::Suppressed]);
    const std::int64_t held = totals[ReplayOutcome::Suppressed] - delivered;
    report.changed = options.dryRun ? 0 : events;
    report.summary =
        (options.dryRun
             ? "It would send " + sent + " and suppress " + suppressed + '.'
             : "Replayed " + words::count(events, "event") + ": " + sent + " queued, " + suppressed + " suppressed.") +
        (held == 0
             ? ""
             : " Of those, " + words::count(held) + (held == 1 ? " is" : " are") + " not known to have arrived.") +
        (report.unfinished ? ' ' + report.summary : "");
    return report;
}

} // namespace

ListAction<EventFilter> replayAction(const std::optional<std::string>& channel) {
    BulkAction action{.title = "Replay {}",
                      .singular = "event",
                      .plural = "events",
                      .consequence = "A replay does what is missing under today's routes and tasks. It never repeats "
                                     "what may have arrived.",
                      .button = "Replay"};
    action.preview = [channel](const Operator& actor, const Targets& targets, Progress& progress) {
        return replayInBatches(actor.forReading(), targets, {.dryRun = true, .channel = channel}, progress);
    };
    action.run = [channel](const Operator& actor, const Targets& targets, const std::string& note, Progress& progress) {
        return replayInBatches(actor.forWriting(), targets, {.by = actor.name(), .note = note, .channel = channel},
                               progress);
    };
    action.channel = channel.value_or("");
    action.onChannel = [](const std::optional<std::string>& only) { return replayAction(only).action; };
    return {action, targetOfEvent};
}

ListAction<EventFilter> retryDispatchAction() {
    const BulkAction action{.title = "Dispatch {} again",
                            .singular = "event",
                            .plural = "events",
                            .consequence =
                                "They are matched against today's routes and tasks, which may send messages.",
                            .button = "Dispatch"};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().retryDispatch(idsAs<EventId>(ids), note), {}};
    };
    return {action.inBatches("Dispatched {}", step), targetOfEvent, {.status = {EventOutcome::DispatchFailed}}};
}

ListAction<EventFilter> discardDispatchAction() {
    const BulkAction action{.title = "Discard {}",
                            .singular = "event",
                            .plural = "events",
                            .consequence = "They are never dispatched, and their dedupe keys are freed.",
                            .button = "Discard",
                            .isRisky = true};
    const auto step = [](const Operator& actor, const Targets::Batch& ids, const std::string& note) {
        return BulkResult{actor.queues().discardDispatch(idsAs<EventId>(ids), note), {}};
    };
    return {action.inBatches("Discarded {}", step), targetOfEvent, {.status = {EventOutcome::DispatchFailed}}};
}

} // namespace signalbox
