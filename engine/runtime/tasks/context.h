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

class ExecutionRun;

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
};

enum class OnFailure { Fail, Continue };

struct CallResult {
    /// "delivered", "failed" or "discarded".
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

    explicit Context(ExecutionRun& run) : m_run(run) {}

    const ExecutionId& executionId() const;
    /// The payload of the event that started the task, or what it was invoked with.
    const Json& input() const;
    const Json& metadata() const;
    /// None if the task was invoked.
    std::optional<Event> event() const;
    /// 1 on a step's first try.
    int attempt() const;
    /// The worker is shutting down and waits for this step.
    bool stopRequested() const;

    /// Runs `function` and records its result. A crash between the two runs it again.
    template <std::invocable Function>
    Json step(const std::string& name, Function function) {
        return runStep(name, [&] { return resultOf(function); });
    }
    void sleep(const std::string& step, Duration duration);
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
    /// Delivers to a webhook channel and waits for the reply, or for the decision on an ambiguous call. It holds no
    /// thread meanwhile.
    CallResult call(const std::string& step, const Delivery& request, OnFailure onFailure = OnFailure::Fail);
    /// Starts a task or workflow, exactly once, and waits for it. If it fails or is cancelled, so does this step.
    Child invoke(const std::string& step, const std::string& task, const Json& input = Json::object());

    /// Runs `body` up to `times` times, and returns the last round. The steps inside have the same names in every
    /// round. A finished round is never run again, so a long loop costs no more per round than a short one.
    Round repeat(const std::string& step, std::int64_t times, const std::function<void(Round&)>& body);

    /// Fails the execution at this step, with no retry.
    [[noreturn]] void fail(const std::string& step, const std::string& reason);

private:
    Json runStep(const std::string& name, const std::function<Json()>& function);

    ExecutionRun& m_run;
};

} // namespace signalbox

#pragma pop_macro("emit")
