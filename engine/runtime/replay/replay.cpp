#include "signalbox/replay/replay.h"

#include <algorithm>
#include <array>

namespace signalbox {
namespace {

constexpr std::array<std::string_view, 7> replayOutcomeNames{"queued",      "requeued",  "suppressed",  "started",
                                                             "already_run", "continued", "undispatched"};

} // namespace

std::string_view toString(ReplayOutcome outcome) {
    return replayOutcomeNames.at(static_cast<std::size_t>(outcome));
}

std::vector<ReplayItem> replayEvents(const Database& database, const std::vector<EventId>& events,
                                     const ReplayOptions& options) {
    const Result result = options.dryRun
                              ? database.query("select * from signalbox.plan_replay($1, $2)", events, options.channel)
                              : database.query("select * from signalbox.replay_events($1, $2, $3, $4, $5)", events,
                                               options.by, options.note, options.id, options.channel);
    std::vector<ReplayItem> items;
    for (const Row row : result) {
        const auto outcome = std::ranges::find(replayOutcomeNames, row["outcome"].view()) - replayOutcomeNames.begin();
        items.push_back({row["event_id"].id<EventId>(), static_cast<ReplayOutcome>(outcome), row["target"].text(),
                         row["effect_key"].text(), row["reason"].text()});
    }
    return items;
}

} // namespace signalbox
