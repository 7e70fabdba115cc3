#pragma once

#include "tests/engine/model/model_ledger.h"

#include <set>

namespace signalbox::test::model {

struct EmittedEvent {
    ModelEvent event;
    Minutes at = 0;
    std::array<bool, channelCount> isMuted{};
};

/// The rules for executions, as the manual has them.
class ModelWorkflows {
public:
    using Mutes = std::array<Minutes, channelCount>;
    ModelWorkflows(const Rules& rules, const int& moment, const std::vector<EmittedEvent>& events,
                   const Mutes& mutedUntil, ModelLedger& ledger)
        : m_rules(rules), m_moment(moment), m_events(events), m_mutedUntil(mutedUntil), m_ledger(ledger) {}

    /// For the order at this place among the events.
    void trigger(std::size_t place, bool isReplay);
    void endDebounces();
    /// Takes the steps that can be taken, and returns whether there were any.
    bool run();
    void act(Verb verb, int order);
    bool needsTheChild() const;

private:
    enum class State { Live, Completed, Failed, Cancelled };
    struct Execution {
        ModelEvent order;
        Rules version;
        /// Its waits take events after this place.
        std::size_t since = 0;
        Execution* parent = nullptr;
        State state = State::Live;
        std::size_t step = 0;
        /// Of its step.
        std::optional<Minutes> timer = {};
        Execution* child = nullptr;
        std::map<int, ModelEffect*> calls = {};
        ModelEffect* call = nullptr;
        bool callsAgain = false;

        bool hasTimedOut = false;
        bool ignoresStop = false;
        std::set<std::size_t> taken = {};
        /// The last event that it or a child has taken.
        std::size_t reached = since;
        int placeInLine = 0;
        bool isAdmitted = true;
        /// Of a parallel step.
        bool hasWaited = false;
        bool hasCalled = false;
        /// It has delivered its on_failure step: ever, and since it was last retried.
        bool hasUndone = false;
        bool isUndone = false;

        const std::vector<Step>& steps() const { return parent ? childSteps : version.steps; }
    };

    Minutes now() const { return moments.at(m_moment); }
    /// Unless the order has its execution.
    void start(std::size_t place);
    void admitByRate();
    void fail(Execution& execution);
    Execution* executionOf(int order);
    bool isInLine(const Execution& execution) const;
    /// These return whether the step is over.
    bool take(Execution& execution);
    bool wait(Execution& execution);
    bool call(Execution& execution, Step step);
    bool waitAndCall(Execution& execution);
    bool invoke(Execution& execution);
    ModelEffect effectOfStep(const Execution& execution) const;
    void cancel(Execution& execution);
    void reopen(Execution& execution, bool isLatest);

    const Rules& m_rules;
    const int& m_moment;
    const std::vector<EmittedEvent>& m_events;
    const Mutes& m_mutedUntil;
    ModelLedger& m_ledger;
    std::deque<Execution> m_executions;
    int m_linedUp = 0;
    /// By team: the last order of its debounce, and when its next execution may start.
    std::map<std::string, std::size_t> m_debouncing;
    std::map<std::string, Minutes> m_nextStart;
    std::set<std::size_t> m_debounced;
};

} // namespace signalbox::test::model
