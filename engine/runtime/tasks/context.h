#pragma once

#include "signalbox/core/errors.h"
#include "signalbox/core/ids.h"
#include "signalbox/core/json.h"
#include "signalbox/core/time.h"

#include <functional>
#include <optional>
#include <vector>

// Qt defines `emit` as nothing unless QT_NO_EMIT is set. Such a program calls emitEvent.
#pragma push_macro("emit")
#undef emit

namespace signalbox {

class Run;

struct Event {
    EventId id;
    std::string name;
    Json payload;
    Json metadata;
    Timestamp emittedAt;
};

struct WaitOptions {
    std::string event;
    Json filter = Json::object();
    /// Without one it waits until an event comes or it is cancelled.
    std::optional<Duration> timeout = {};
    /// Passes over events emitted before this step. By default it looks back to the execution's start.
    bool onlyLater = false;
};

struct Awaited {
    std::string event;
    Json filter = Json::object();
};

/// As WaitOptions, for up to 20 events.
struct Choice {
    std::vector<Awaited> events;
    std::optional<Duration> timeout = {};
    bool onlyLater = false;
};

struct OpeningHours {
    /// Such as "mon-fri" or "mon, wed". Empty: every day.
    std::string days = {};
    /// Such as "09:00-17:00", or several with commas between. Empty: all day.
    std::string hours = {};
    /// UTC or a place. It also counts for a date, and for an offset of whole days.
    std::string timezone = "UTC";
};

/// When a sleep ends: at the first moment inside `within`, from `until` plus `offset` on.
struct Wake {
    /// An instant, a date or epoch seconds. Without one it counts from now.
    std::optional<std::string> until = {};
    Duration offset = {};
    OpeningHours within = {};
};

struct StepEmitOptions {
    std::optional<std::string> dedupeKey = {};
    /// Laid over the execution's own metadata.
    Json metadata = {};
};

struct Delivery {
    std::string channel;
    /// Plain text.
    std::string message = {};
    /// The execution's input if null.
    Json data = {};
    /// It waits while one of an earlier step to its channel is pending. If false, it may overtake and be overtaken.
    bool keepsOrder = true;
};

enum class OnFailure { Fail, Continue };

struct CallResult {
    /// "delivered", "failed" or "discarded". At its timeout, "timed_out" if nothing was sent, and else "ambiguous".
    std::string status;
    /// Neither is there if a person or evidence settled the call. The reply is a string unless it is JSON.
    std::optional<int> code;
    Json reply;
    /// Why the call failed, or why its reply cannot be used. Empty if all went well.
    std::string error;
    std::string effectKey;
};

struct Child {
    ExecutionId id;
    Json result;
    /// "completed", or with `OnFailure::Continue` also "failed", "cancelled" or "timed_out".
    std::string status = "completed";
    std::string error = {};
};

/// Why an execution fails.
struct Failure {
    /// Empty if it was outside of any.
    std::string step;
    std::string error;
};

struct Round {
    /// From 1.
    std::int64_t number = 0;
    /// What the round before left here. Variables outside the loop do not last.
    Json state = {};
    /// Set it to end the loop after this round.
    bool isLast = false;
};

/// Thrown from a task, it fails the execution at once, with no retry.
class PermanentFailure : public Error {
public:
    using Error::Error;
};

/// What `function` returns as JSON, or null if it returns nothing.
template <typename Function, typename... Arguments>
Json resultOf(Function& function, Arguments&... arguments) {
    if constexpr (std::is_void_v<std::invoke_result_t<Function&, Arguments&...>>) {
        function(arguments...);
        return {};
    } else {
        return function(arguments...);
    }
}

/// What a task works with. Each call is a step, under a name that is unique in the task. A finished step is
/// not run again: it returns what it returned then. Those that wait leave the task by throwing
/// something that is no std::exception.
class Context {
public:
    static constexpr int mostRounds = 10'000;
    /// Of branches, of rounds under way, and of the steps that one execution waits for.
    static constexpr int mostAtOnce = 1000;

    explicit Context(Run& run) : m_run(run) {}

    const ExecutionId& executionId() const;
    /// The payload of the event that started the task, or what it was invoked with.
    const Json& input() const;
    const Json& metadata() const;
    /// None if the task was invoked.
    std::optional<Event> event() const;
    /// 1 on a step's first try.
    int attempt() const;
    /// The worker is shutting down and waits for this step, or the execution has been cancelled or has timed out.
    bool stopRequested() const;

    /// Runs `function` and records its result. A crash between the two runs it again.
    template <std::invocable Function>
    Json step(const std::string& name, Function function) {
        return runStep(name, [&] { return resultOf(function); });
    }
    void sleep(const std::string& step, Duration duration);
    /// A time that is past does not wait. One that cannot be read fails the step.
    void sleepUntil(const std::string& step, const Wake& wake);
    void sleepUntil(const std::string& step, Timestamp time) { sleepUntil(step, {formatTimestamp(time)}); }
    /// The earliest matching event that this execution has not taken yet, or none if the timeout came first.
    std::optional<Event> waitForEvent(const std::string& step, const WaitOptions& options);
    /// The earliest of any of them. The other waits end with it.
    std::optional<Event> waitForAny(const std::string& step, const Choice& choice);

    /// Exactly once, however often the task is retried.
    EventId emit(const std::string& step, const std::string& event, const Json& payload = Json::object(),
                 const StepEmitOptions& options = {}) {
        return emitEvent(step, event, payload, options);
    }
    EventId emitEvent(const std::string& step, const std::string& event, const Json& payload = Json::object(),
                      const StepEmitOptions& options = {});
    /// Puts an effect into the ledger, exactly once, and returns its key. It does not wait for the send.
    std::string deliver(const std::string& step, const Delivery& delivery);
    /// Delivers and waits for the reply, or for the decision on an ambiguous call. It holds no thread meanwhile. At its
    /// timeout it goes on without a reply, whatever `onFailure` says.
    CallResult call(const std::string& step, const Delivery& request, OnFailure onFailure = OnFailure::Fail,
                    std::optional<Duration> timeout = {});

    /// Starts a task or workflow, exactly once, and waits for it. If it fails or is cancelled, so does this step. At
    /// the timeout it is cancelled.
    Child invoke(const std::string& step, const std::string& task, const Json& input = Json::object(),
                 OnFailure onFailure = OnFailure::Fail, std::optional<Duration> timeout = {});
    /// The same without waiting.
    ExecutionId start(const std::string& step, const std::string& task, const Json& input = Json::object());

    /// Runs the branches side by side: while one waits, the others go on. It returns when all have ended. If one has
    /// failed, it fails then. They share this thread, so the functions of their `step`s run one after another.
    void parallel(const std::string& step, const std::vector<std::function<void()>>& branches);

    /// Runs `body` up to `times` times, and returns the last round. The steps inside have the same names in every
    /// round. A finished round is never run again, so a long loop costs no more per round than a short one.
    Round repeat(const std::string& step, std::int64_t times, const std::function<void(Round&)>& body);

    /// Runs `body` for the rounds 1 to `times`, up to `atOnce` of them side by side, and returns what each has
    /// returned. Once one has failed, no other begins.
    std::vector<Json> forEach(const std::string& step, std::int64_t times, int atOnce,
                              const std::function<Json(std::int64_t round)>& body);

    /// For `Task::onFailure`: runs `body` as far as its steps have finished, and does nothing new. A call or a child
    /// that had not ended well returns how it stood, and `forEach` the results that it had.
    void recall(const std::function<void()>& body);

    /// Whether an operator has had the execution run from a later step than this, which it had not taken.
    bool skips(const std::string& step);

    /// Fails the execution at this step, with no retry.
    [[noreturn]] void fail(const std::string& step, const std::string& reason);

private:
    Json runStep(const std::string& name, const std::function<Json()>& function);

    Run& m_run;
};

} // namespace signalbox

#pragma pop_macro("emit")
