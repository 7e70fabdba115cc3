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
        m_executions.emplace_back(Execution{order, m_rules, place}).placeInLine = ++m_linedUp;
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
        }
    }
    for (std::size_t place = 0; place < m_events.size() && m_rules.stopCancels; ++place) {
        Execution* stopped =
            m_events[place].event.kind == EventKind::Stop ? executionOf(m_events[place].event.number) : nullptr;
        if (stopped && stopped->state == State::Live && place > stopped->since &&
            !std::exchange(stopped->ignoresStop, true))
            cancel(*stopped);
    }
    bool hasMoved = false;
    // By index, as an invoke adds to them.
    for (std::size_t index = 0; index < m_executions.size(); ++index) { // NOLINT(modernize-loop-convert)
        Execution& execution = m_executions[index];
        while (execution.state == State::Live && !isInLine(execution)) {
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
    return {execution.version.stepChannel(),
            fmt::format("{} s{} v{}", execution.parent ? "child" : "parent", execution.step, execution.version.edition),
            {execution.order},
            execution.parent == nullptr};
}

bool ModelWorkflows::take(Execution& execution) {
    const Step step = execution.steps()[execution.step];
    if (step == Step::Sleep) {
        execution.timer = execution.timer.value_or(now() + sleepTime);
        return *execution.timer <= now();
    }
    if (step == Step::Deliver || (step == Step::TellTimeout && execution.hasTimedOut))
        m_ledger.queue(effectOfStep(execution), m_mutedUntil.at(execution.version.stepChannel()) > now());
    if (step == Step::Call || step == Step::CallOrContinue)
        return call(execution, step == Step::CallOrContinue);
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

bool ModelWorkflows::call(Execution& execution, bool continues) {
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
    if (status == Status::Pending || status == Status::Ambiguous)
        return false;
    if (status != Status::Delivered && !continues) {
        execution.state = State::Failed;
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
        execution.state = State::Failed;
    return false;
}

void ModelWorkflows::cancel(Execution& execution) {
    if (execution.state != State::Live)
        return;
    execution.state = State::Cancelled;
    if (execution.timer && execution.steps()[execution.step] == Step::Wait)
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
        reopen(hasEnded && execution->state == State::Failed ? *execution : *execution->child, false);
    } else if (verb == Verb::RetryExecution || verb == Verb::RetryLatest ||
               (verb == Verb::Replay && execution->state == State::Failed)) {
        reopen(*execution, verb == Verb::RetryLatest);
    }
}

} // namespace signalbox::test::model
