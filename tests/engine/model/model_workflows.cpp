#include "tests/engine/model/model_workflows.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox::test::model {

ModelWorkflows::Execution* ModelWorkflows::executionOf(int order) {
    const auto found = std::ranges::find_if(
        m_executions, [&](const Execution& each) { return !each.parent && each.order.number == order; });
    return found == m_executions.end() ? nullptr : &*found;
}

void ModelWorkflows::start(std::size_t place) {
    const ModelEvent& order = m_events[place].event;
    if (!executionOf(order.number) && std::ranges::any_of(m_rules.steps, [](Step step) { return step != Step::None; }))
        m_executions.push_back({.order = order,
                                .version = m_rules,
                                .since = place,
                                .placeInLine = ++m_linedUp,
                                .isAdmitted = !m_rules.limitsRate});
}

void ModelWorkflows::trigger(std::size_t place, bool isReplay) {
    if (isReplay || !m_rules.debounces)
        return m_debounced.contains(place) ? void() : start(place);
    m_debounced.insert(place);
    const auto [last, isFirst] = m_debouncing.try_emplace(m_events[place].event.team, place);
    if (!isFirst && m_events[place].at >= m_events[last->second].at + holdTime)
        start(last->second);
    last->second = place;
}

void ModelWorkflows::endDebounces() {
    std::erase_if(m_debouncing, [&](const auto& last) {
        const bool hasEnded = m_events[last.second].at + holdTime <= now();
        if (hasEnded)
            start(last.second);
        return hasEnded;
    });
}

void ModelWorkflows::admitByRate() {
    std::map<int, Execution*> line;
    for (Execution& execution : m_executions) {
        if (execution.state == State::Live && !execution.isAdmitted)
            line[execution.placeInLine] = &execution;
    }
    for (const auto& [place, execution] : line) {
        Minutes& next = m_nextStart[execution->order.team];
        execution->isAdmitted = next <= now();
        next = execution->isAdmitted ? now() + holdTime : next;
    }
}

void ModelWorkflows::fail(Execution& execution) {
    execution.state = State::Failed;
    execution.isUndone = !execution.parent && execution.version.undoes;
    if (execution.isUndone && !std::exchange(execution.hasUndone, true)) {
        ModelEffect undo = effectOfStep(execution);
        undo.message = "undo";
        m_ledger.queue(undo, m_mutedUntil.at(undo.channel) > now());
    }
}

bool ModelWorkflows::needsTheChild() const {
    return std::ranges::any_of(m_executions, [](const Execution& each) {
        return each.state == State::Live && !each.parent && each.version.invokes();
    });
}

bool ModelWorkflows::isInLine(const Execution& execution) const {
    return m_rules.oneAtATime && !execution.parent && std::ranges::any_of(m_executions, [&](const Execution& other) {
               return !other.parent && other.state == State::Live && other.order.team == execution.order.team &&
                      other.placeInLine < execution.placeInLine;
           });
}

bool ModelWorkflows::run() {
    // A wait that is open ends by the times of the events, whatever comes after.
    for (Execution& execution : m_executions) {
        if (execution.state == State::Live && execution.timer && execution.steps()[execution.step] == Step::Wait &&
            wait(execution)) {
            execution.timer.reset();
            ++execution.step;
        } else if (execution.state == State::Live && execution.timer &&
                   execution.steps()[execution.step] == Step::WaitAndCall && !execution.hasWaited) {
            execution.hasWaited = wait(execution);
        }
    }
    for (std::size_t place = 0; place < m_events.size() && m_rules.stopCancels; ++place) {
        Execution* stopped =
            m_events[place].event.kind == EventKind::Stop ? executionOf(m_events[place].event.number) : nullptr;
        if (stopped && stopped->state == State::Live && place > stopped->since &&
            !std::exchange(stopped->ignoresStop, true))
            cancel(*stopped);
    }
    admitByRate();
    bool hasMoved = false;
    // By index, as an invoke adds to them.
    for (std::size_t index = 0; index < m_executions.size(); ++index) { // NOLINT(modernize-loop-convert)
        Execution& execution = m_executions[index];
        while (execution.state == State::Live && execution.isAdmitted && !isInLine(execution)) {
            if (execution.step == execution.steps().size()) {
                execution.state = State::Completed;
            } else if (take(execution)) {
                execution.timer.reset();
                ++execution.step;
            } else if (execution.state == State::Live) {
                break;
            }
            hasMoved = true;
        }
    }
    return hasMoved;
}

ModelEffect ModelWorkflows::effectOfStep(const Execution& execution) const {
    const std::vector<Step>& steps = execution.steps();
    const int undoing = !execution.parent && execution.version.undoes ? 1 : 0;
    const auto delivers =
        undoing + std::ranges::count(steps, Step::Deliver) + std::ranges::count(steps, Step::TellTimeout);
    const auto calls =
        std::ranges::count_if(steps, [](Step step) { return step >= Step::Call && step <= Step::WaitAndCall; });
    return {.channel = execution.version.stepChannel(),
            .message = fmt::format("{} s{} v{}", execution.parent ? "child" : "parent", execution.step,
                                   execution.version.edition),
            .events = {execution.order},
            .isOfEvent = execution.parent == nullptr,
            .line = fmt::format("{}", fmt::ptr(&execution)),
            // Calls alone need no line, as each has ended before the next is made.
            .keepsLine = delivers > 0 && delivers + calls > 1};
}

bool ModelWorkflows::take(Execution& execution) {
    const Step step = execution.steps()[execution.step];
    if (step == Step::Sleep) {
        execution.timer = execution.timer.value_or(now() + sleepTime);
        return *execution.timer <= now();
    }
    if (step == Step::Deliver || (step == Step::TellTimeout && execution.hasTimedOut))
        m_ledger.queue(effectOfStep(execution), m_mutedUntil.at(execution.version.stepChannel()) > now());
    if (step == Step::WaitAndCall)
        return waitAndCall(execution);
    if (step == Step::Call || step == Step::CallOrContinue || step == Step::TimedCall)
        return call(execution, step);
    return step == Step::Wait ? wait(execution) : step != Step::Invoke || invoke(execution);
}

bool ModelWorkflows::wait(Execution& execution) {
    const Minutes deadline = execution.timer.value_or(now() + waitTime);
    execution.timer = deadline;
    for (std::size_t place = execution.since + 1; place < m_events.size(); ++place) {
        const EmittedEvent& paid = m_events[place];
        if (paid.event.kind == EventKind::Paid && paid.event.number == execution.order.number && paid.at < deadline &&
            execution.taken.insert(place).second) {
            execution.reached = std::max(execution.reached, place);
            execution.hasTimedOut = false;
            return true;
        }
    }
    execution.hasTimedOut = deadline <= now();
    return execution.hasTimedOut;
}

bool ModelWorkflows::waitAndCall(Execution& execution) {
    execution.hasWaited = execution.hasWaited || wait(execution);
    execution.hasCalled = execution.hasCalled || call(execution, Step::WaitAndCall);
    if (!execution.hasWaited || !execution.hasCalled)
        return false;
    execution.hasWaited = execution.hasCalled = false;
    return true;
}

bool ModelWorkflows::call(Execution& execution, Step step) {
    ModelEffect wanted = effectOfStep(execution);
    wanted.isCall = true;
    const auto isUnsent = [](const ModelEffect& effect) {
        return !effect.hasArrived && (effect.status == Status::Failed ||
                                      (effect.status == Status::Discarded && effect.reopensAs != Status::Ambiguous));
    };
    const bool isAgain = std::exchange(execution.callsAgain, false) && execution.call && isUnsent(*execution.call);
    if (isAgain && execution.call->channel != wanted.channel && execution.call->status == Status::Failed) {
        execution.call->reopensAs = Status::Failed;
        execution.call->status = Status::Discarded;
    }
    if (!execution.call || isAgain) {
        ModelEffect*& effect = execution.calls[wanted.channel];
        if (!effect) {
            effect = &m_ledger.queue(wanted, !isAgain && m_mutedUntil.at(wanted.channel) > now());
        } else if (isUnsent(*effect)) {
            effect->message = wanted.message;
            m_ledger.restart(*effect);
        }
        execution.call = effect;
    }
    const Status status = execution.call->status;
    if (step == Step::TimedCall)
        execution.timer = execution.timer.value_or(now() + waitTime);
    if (status == Status::Pending || status == Status::Ambiguous) {
        if (step != Step::TimedCall || execution.timer > now())
            return false;
        if (status == Status::Pending)
            ModelLedger::giveUp(*execution.call);
        execution.call->callerIsCancelled = execution.call->isOpen();
    } else if (status != Status::Delivered && (step == Step::Call || step == Step::WaitAndCall)) {
        // A branch fails its execution only once the other has ended.
        if (step == Step::Call || execution.hasWaited)
            fail(execution);
        return false;
    }
    execution.call = nullptr;
    execution.calls.clear();
    return true;
}

bool ModelWorkflows::invoke(Execution& execution) {
    if (!execution.child && m_rules.invokes())
        execution.child =
            &m_executions.emplace_back(Execution{execution.order, m_rules, execution.reached, &execution});
    if (execution.child && execution.child->state == State::Completed) {
        execution.reached = std::max(execution.reached, std::exchange(execution.child, nullptr)->reached);
        return true;
    }
    if (!execution.child || execution.child->state != State::Live)
        fail(execution);
    return false;
}

void ModelWorkflows::cancel(Execution& execution) {
    if (execution.state != State::Live)
        return;
    execution.state = State::Cancelled;
    if (execution.timer && execution.steps()[execution.step] != Step::Sleep)
        execution.timer.reset();
    if (execution.call) {
        execution.call->callerIsCancelled = true;
        if (execution.call->status == Status::Pending)
            ModelLedger::giveUp(*execution.call);
    }
    if (execution.child)
        cancel(*execution.child);
}

void ModelWorkflows::reopen(Execution& execution, bool isLatest) {
    if (execution.state != State::Failed && execution.state != State::Cancelled)
        return;
    execution.state = State::Live;
    execution.placeInLine = ++m_linedUp;
    execution.callsAgain = true;
    execution.isUndone = false;
    execution.isAdmitted = execution.parent || !m_rules.limitsRate;
    if (execution.call)
        execution.call->callerIsCancelled = false;
    if (execution.child)
        reopen(*execution.child, isLatest);
    if (isLatest &&
        (execution.parent ? m_rules.invokes() : m_rules.steps != std::vector(m_rules.steps.size(), Step::None)))
        execution.version = m_rules;
}

void ModelWorkflows::act(Verb verb, int order) {
    Execution* execution = executionOf(order);
    if (!execution)
        return;
    if (verb == Verb::Cancel) {
        cancel(*execution);
    } else if (verb == Verb::RetryChild && execution->child) {
        const bool hasEnded = execution->child->state == State::Failed || execution->child->state == State::Cancelled;
        reopen(hasEnded && execution->state == State::Failed && !execution->isUndone ? *execution : *execution->child,
               false);
    } else if (verb == Verb::RetryExecution || verb == Verb::RetryLatest ||
               (verb == Verb::Replay && execution->state == State::Failed && !execution->isUndone)) {
        reopen(*execution, verb == Verb::RetryLatest);
    }
}

} // namespace signalbox::test::model
