#pragma once

#include "signalbox/database/database.h"

namespace signalbox {

enum class ReplayOutcome {
    /// An effect that did not exist: a route was added since.
    Queued,
    /// An effect that certainly failed.
    Requeued,
    Suppressed,
    /// A task that had no execution for the event.
    Started,
    AlreadyRun,
    /// A failed execution, from its failed step.
    Continued,
    /// The event is still in the backlog, so a channel or task gets it from dispatch, in its turn.
    Undispatched,
};

/// "queued", "requeued", "suppressed", "started", "already_run", "continued" or "undispatched".
std::string_view toString(ReplayOutcome outcome);

struct ReplayItem {
    EventId event;
    ReplayOutcome outcome = ReplayOutcome::Suppressed;
    /// A channel if there is an effect key, else a task.
    std::string target;
    std::string effectKey;
    std::string reason;
};

struct ReplayOptions {
    /// The same report, and no change. It works for the read-only role.
    bool dryRun = false;
    std::string by = {};
    std::string note = {};
    /// Marks the suppressed rows (`effects.replay_id`). Give the batches of one long replay the same id.
    ReplayId id = ReplayId::generate();
    /// Only what is missing on this channel. No task is started or continued then.
    std::optional<std::string> channel = {};
};

/// Does what is missing for up to 10,000 events, in one transaction. Throws NotFound for an unknown id.
std::vector<ReplayItem> replayEvents(const Database& database, const std::vector<EventId>& events,
                                     const ReplayOptions& options = {});

} // namespace signalbox
