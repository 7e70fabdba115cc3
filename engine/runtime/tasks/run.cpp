#include "signalbox/tasks/run.h"

#include <fmt/format.h>

#include <utility>

namespace signalbox {

void Run::requireGoingOn() {
    if (m_left)
        leave();
    if (m_isWaiting)
        wait();
}

void Run::leave() {
    m_left = true;
    throw Suspension();
}

void Run::wait() {
    m_isWaiting = true;
    throw Waiting();
}

const Json* Run::enterStep(const std::string& name, std::string_view kind) {
    requireGoingOn();
    const std::string step = nameHere(name);
    if (name.empty() || storableText(name, 200) != name)
        throw PermanentFailure(inQuotes(name) + " cannot name a step: a name is 1 to 200 bytes of UTF-8");
    if (!m_stepsSeen.insert(step).second)
        throw PermanentFailure("the step name " + inQuotes(step) +
                               " is used twice: in a loop, use repeat or add the index to it");
    if (!m_rounds.empty())
        m_stepsOfRound.push_back(step);
    const Json& known = steps()[step];
    if (!known.isNull() && known["kind"].text() != kind)
        throw PermanentFailure(fmt::format("the step {} was recorded as \"{}\" and is \"{}\" now", inQuotes(step),
                                           known["kind"].text(), kind));
    if (kind == "loop") {
        m_step = step;
        return known.isNull() ? nullptr : &known["result"];
    }
    if (!known.isNull() && (!known.find("is_open") || (m_isRecalling && !known["result"].isNull())))
        return &known["result"];
    if (m_isRecalling)
        wait();
    m_step = step;
    approach();
    m_stepHasActed = kind == "step";
    return nullptr;
}

bool Run::skips(const std::string& name) {
    return steps()[nameHere(name)]["kind"].text() == "skip";
}

void Run::failAt(const std::string& name, const std::string& reason) {
    m_step = nameHere(name);
    if (m_stepHasActed)
        throw PermanentFailure(reason);
    throw StepFailure(reason);
}

StepAction Run::placed(StepAction action) const {
    if (!action.step)
        action.step = m_step;
    if (!m_branch.isNull())
        action.branch = m_branch;
    return action;
}

void Run::finishStep() {
    m_step.reset();
    m_stepHasActed = false;
    m_hasFinishedAStep = true;
}

void Run::gather(StepAction action) {
    if (m_isRecalling)
        wait();
    take(placed(std::move(action)));
    finishStep();
}

Json Run::recordNow(StepAction action) {
    Json result = takeNow(placed(std::move(action)));
    finishStep();
    return result;
}

const Json& Run::await(StepAction action) {
    const ActionKind kind = action.kind;
    const Json* open = steps().find(step());
    const Json* answer = open ? &(*open)["result"] : begin(placed(std::move(action)));
    if (answer && (!open || !answer->isNull()))
        return *answer;
    if (std::ssize(m_awaited) >= Context::mostAtOnce)
        throw PermanentFailure("it would wait for more than 1,000 steps at once, which is the limit");
    m_awaited.push_back({step(), kind});
    wait();
}

std::vector<std::string> Run::runRound(std::int64_t number, std::int64_t times, const std::function<void()>& body) {
    const std::string rounds = std::exchange(m_rounds, m_rounds + '.' + std::to_string(number));
    const std::int64_t inAll = std::exchange(m_roundsInAll, m_roundsInAll * times);
    std::vector<std::string> steps = std::exchange(m_stepsOfRound, {});
    const auto restore = [&] {
        m_rounds = rounds;
        m_roundsInAll = inAll;
        m_stepsOfRound.swap(steps);
    };
    try {
        body();
    } catch (...) {
        restore();
        throw;
    }
    restore();
    requireGoingOn();
    return steps;
}

bool Run::runBranch(const std::string& name, std::int64_t number, const std::function<void()>& body, Join& join) {
    requireGoingOn();
    const Json outer = m_branch;
    m_branch.set(name, number);
    bool hasFailed = false;
    try {
        body();
    } catch (const Waiting&) {
        // The next branch goes on.
    } catch (const StepFailure&) {
        hasFailed = true;
        if (!join.failure)
            join = {join.waits, std::current_exception(), m_step};
    } catch (...) {
        m_branch = outer;
        throw;
    }
    m_branch = outer;
    m_step.reset();
    const bool waits = std::exchange(m_isWaiting, false);
    join.waits = join.waits || waits;
    requireGoingOn();
    return !waits && !hasFailed;
}

void Run::join(const Join& join) {
    if (join.waits)
        wait();
    if (join.failure) {
        m_step = join.failedStep;
        std::rethrow_exception(join.failure);
    }
}

void Run::recall(const std::function<void()>& body) {
    const bool wasRecalling = std::exchange(m_isRecalling, true);
    try {
        body();
    } catch (const Waiting&) {
        // It has come to a step that has not finished.
    } catch (const std::exception&) {
        // It has failed as it did then.
    }
    m_isRecalling = wasRecalling;
    m_isWaiting = false;
    m_step.reset();
}

} // namespace signalbox
