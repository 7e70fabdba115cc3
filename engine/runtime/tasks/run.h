#pragma once

#include "signalbox/tasks/context.h"
#include "signalbox/tasks/step_action.h"

#include <set>

namespace signalbox {

/// A failure that the same steps would come to again, so that other branches can end before it counts.
class StepFailure : public PermanentFailure {
public:
    using PermanentFailure::PermanentFailure;
};

/// One pass of a task from its top, which is what Context works through. It names the steps and knows which have
/// finished, and it takes turns among branches. What becomes of a step's action is left to the subclass.
class Run {
public:
    /// What some branches have come to.
    struct Join {
        bool waits = false;
        std::exception_ptr failure;
        std::optional<std::string> failedStep;
    };

    Run() = default;
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    virtual ~Run() = default;

    virtual const ExecutionId& id() const = 0;
    virtual const Json& input() = 0;
    virtual const Json& metadata() = 0;
    virtual std::optional<Event> event() = 0;
    virtual int failures() const { return 0; }
    virtual bool stopRequested() const { return false; }
    virtual void checkPayload(const std::string& /*event*/, const Json& /*payload*/) {}
    /// That of the step under way. None if only the database can tell it.
    virtual std::optional<std::string> effectKey(const std::string& channel) const = 0;
    /// For the event or the child of the step under way.
    virtual std::string newId() const { return newUuid(); }
    virtual Json resultsOfRounds(const std::string& loop) = 0;
    /// Records what has been gathered.
    virtual void flush() {}

    /// The step's result if it has finished before. Otherwise it is the step under way from here on.
    const Json* enterStep(const std::string& name, std::string_view kind);
    bool skips(const std::string& name);
    /// The name under which the step under way is recorded: inside loops, with the number of each round.
    const std::string& step() const { return m_step.value(); }
    void leaveStep() { m_step.reset(); }
    [[noreturn]] void failAt(const std::string& name, const std::string& reason);

    /// Finishes the step under way with an action that is recorded later.
    void gather(StepAction action);
    /// Records the step under way at once, and returns its result.
    Json recordNow(StepAction action);
    /// Begins the step under way unless it has begun, and returns its answer. While it has none, its branch is left.
    const Json& await(StepAction action);

    /// How many rounds the loops that are under way can have together.
    std::int64_t roundsInAll() const { return m_roundsInAll; }
    /// Runs one round of a loop, and returns the steps that it entered.
    std::vector<std::string> runRound(std::int64_t number, std::int64_t times, const std::function<void()>& body);
    /// Runs one branch of a step until it ends, waits or fails, and returns whether it has ended.
    bool runBranch(const std::string& name, std::int64_t number, const std::function<void()>& body, Join& join);
    /// Waits while any of them does, and then fails if one has.
    void join(const Join& join);
    /// A name inside the rounds under way.
    std::string nameHere(const std::string& name) const { return name + m_rounds; }

    void recall(const std::function<void()>& body);
    bool isRecalling() const { return m_isRecalling; }

protected:
    /// The pass has ended. Like Waiting it is no std::exception, so that a task's own handlers let it pass.
    struct Suspension {};
    /// A branch, or the whole task, waits for an open step.
    struct Waiting {};
    struct AwaitedStep {
        std::string step;
        ActionKind kind;
    };

    /// Each step that has finished or is open, as signalbox.job_details has them.
    virtual const Json& steps() = 0;
    /// Before anything is done for a step.
    virtual void approach() {}
    virtual void take(StepAction action) = 0;
    virtual Json takeNow(StepAction action) = 0;
    /// Begins a step that lasts. Returns its answer if that is known already.
    virtual const Json* begin(StepAction action) = 0;

    [[noreturn]] void leave();
    [[noreturn]] void wait();

    bool m_left = false;
    bool m_isWaiting = false;
    std::vector<AwaitedStep> m_awaited;
    std::optional<std::string> m_step;
    /// Whether the step under way has run code that should not run twice.
    bool m_stepHasActed = false;
    bool m_hasFinishedAStep = false;

private:
    /// The task may have swallowed a suspension with catch (...).
    void requireGoingOn();
    StepAction placed(StepAction action) const;
    void finishStep();

    std::set<std::string> m_stepsSeen;
    /// Of the rounds under way: such as ".2.1", how many there can be in all, and the steps of the innermost.
    std::string m_rounds;
    std::int64_t m_roundsInAll = 1;
    std::vector<std::string> m_stepsOfRound;
    /// The number of the branch under way, by the step that it is a branch of.
    Json m_branch;
    bool m_isRecalling = false;
};

} // namespace signalbox
