#pragma once

#include "signalbox/database/result.h"
#include "signalbox/tasks/run.h"
#include "signalbox/tasks/task.h"

#include <map>

namespace signalbox {

/// An execution as signalbox.stored_runs has it.
struct StoredRun {
    explicit StoredRun(const Row& row);

    ExecutionId id;
    std::optional<Event> event;
    Json input;
    Json metadata;
    /// It has completed or failed, so a step that it lacks is none that it has yet to come to.
    bool isOver;
    Json steps;
    /// Into `steps`.
    std::map<std::string_view, const Json*> stepsByName;
};

/// What a version of a workflow makes of a stored execution. It has the stored replies and events, and does nothing.
struct TrialOutcome {
    /// By recorded name: what each step would send, or wait for.
    std::map<std::string, Json> deeds;
    /// The steps whose answers are not known, so that it could not be followed past them.
    std::vector<std::string> stoppedAt;
    std::optional<Failure> failure;
};

/// `text` is the stored workflow. With `present`, a wait that differs from that one's has no known answer.
TrialOutcome tryRun(const Task& workflow, std::string_view text, const StoredRun& stored,
                    const TrialOutcome* present = nullptr);

} // namespace signalbox
