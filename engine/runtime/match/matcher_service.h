#pragma once

#include "signalbox/worker/services/service.h"
#include "signalbox/worker/services/shrinking_batches.h"

namespace signalbox {

/// Works the internal queue: dispatches events, lets new waits look back, and times waits out.
/// That is one statement a round. After one that fails or takes too long, each event name, the look-back and the
/// timeouts become lanes that take turns, with batch sizes of their own, until none has been slow for a while.
class MatcherService : public Service {
public:
    explicit MatcherService(WorkerContext context) : m_context(std::move(context)) {}

    std::string name() const override { return "dispatch"; }
    Round work() override;

private:
    struct Lane {
        std::string kind;
        std::string event;
        std::string head;

        std::string title() const;
    };

    Round workAll();
    Round workLanes();
    Round workLane(const Lane& lane);
    Round roundOf(const Result& done) const;

    WorkerContext m_context;
    std::chrono::steady_clock::time_point m_inLanesUntil;
    /// By title.
    std::map<std::string, BatchSize> m_sizes;
    std::vector<Lane> m_turnsLeft;
    Round m_bestOfTurns = Round::Idle;
};

} // namespace signalbox
