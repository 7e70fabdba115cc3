#include "app/ctl/bulk.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/actions/event_actions.h"
#include "signalbox/oversight/queries/names.h"

namespace signalbox::ctl {
namespace {

struct ReplayCommandOptions : BulkOptions {
    std::optional<std::string> event;
    bool dryRun = false;
};

int replayOne(Session& session, const ReplayCommandOptions& options) {
    FilterOptions others = options.filters;
    others.channel.reset();
    if (others.anyGiven())
        throw UsageError("of the filters, only --channel goes with an event id");
    const EventId event(*options.event);
    const ReplayOptions how{.dryRun = options.dryRun,
                            .by = session.actor().name(),
                            .note = options.confirmation.note,
                            .channel = options.filters.resolve<EventFilter>(session).channel};
    const auto textOrNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    Json rows = Json::array();
    for (const ReplayItem& item : replayEvents(session.database(), {event}, how)) {
        rows.push({{"outcome", nameOf(item.outcome)},
                   {"target", item.target},
                   {"effect_key", textOrNull(item.effectKey)},
                   {"reason", textOrNull(item.reason)}});
    }
    if (options.confirmation.json)
        printResult(rows.dump(2));
    else if (rows.items().empty())
        printNotice("no route or task matches this event");
    else
        printTable(rows);
    if (options.dryRun)
        printNotice("dry run: nothing was changed");
    return 0;
}

int replay(Session& session, const ReplayCommandOptions& options) {
    if (options.event)
        return replayOne(session, options);
    if (!options.filters.anyGiven())
        throw UsageError("give an event id, or filters such as --since 2h");
    options.confirmation.check();
    auto filter = options.filters.resolve<EventFilter>(session);
    // What is missing on a channel is mostly the events that have no effect there yet.
    if (filter.status.empty() && !filter.code)
        filter.channel.reset();
    return actOn(session, replayAction(options.filters.channel), filter, options.confirmation);
}

} // namespace

void declareReplay(const Command& program) {
    const Command command = program.add("replay", "Do what is missing for events, and repeat nothing",
                                        {"replay 0193b1c2-7a10-7c4e-9d52-3f8a61b0c7de --dry-run",
                                         "replay --name invoice.paid --since 1d --channel billing-hook"});
    const auto options = std::make_shared<ReplayCommandOptions>();
    command.take({"EVENT_ID", "One event, which is replayed at once"}, options->event);
    options->declare<EventFilter>(command);
    command.take({.name = "--dry-run", .help = "Give the same report and change nothing", .excludes = {"--yes"}},
                 options->dryRun);
    command.runs(options, replay);
}

} // namespace signalbox::ctl
