#pragma once

#include "signalbox/tasks/context.h"

namespace signalbox {

struct RetryPolicy {
    /// How often a step may be tried before the execution fails.
    int attempts = 5;
    /// The delay after the first failure. It doubles each time, and is spread by up to a quarter.
    Duration backoff = std::chrono::seconds(1);
    Duration longestBackoff = std::chrono::hours(1);
};

/// Anything callable with a `Context&`. What it returns, if anything, is the execution's result.
class TaskFunction {
public:
    TaskFunction() = default;
    template <std::invocable<Context&> Function>
    TaskFunction(Function function)
        : m_function([function = std::move(function)](Context& context) { return resultOf(function, context); }) {}

    explicit operator bool() const { return static_cast<bool>(m_function); }
    Json operator()(Context& context) const { return m_function(context); }

private:
    std::function<Json(Context&)> m_function;
};

/// How many executions with one key may be live at once, waits included, across all workers.
struct Concurrency {
    int limit = 1;
    /// Such as "{{event.payload.customer}}". Empty: all have one key.
    std::string by = {};
};

/// How many executions with one key start in a period, evenly spaced. A busy key delays no other.
struct RateLimit {
    int starts = 1;
    Duration period = std::chrono::seconds(1);
    std::string by = {};
};

/// Of the events with one key, only the last starts an execution, once `period` has passed without another.
struct Debounce {
    static constexpr Duration longest = std::chrono::days(30);

    Duration period = {};
    std::string by = {};
    /// How long after the first of them it starts at the latest.
    Duration max = longest;
};

struct Task {
    std::string name;
    /// The event that starts it. Empty for a task that is only invoked.
    std::string event = {};
    Json filter = Json::object();
    std::string queue = "default";
    RetryPolicy retry = {};
    /// Keeps the task's identity, so that a replay does not run it again under its new name.
    std::string renamedFrom = {};
    /// Runs from the top after every sleep, wait and retry, perhaps on several threads at once.
    TaskFunction run;
    /// The events that it may wait for, if you list them. While it has a live execution, maintenance keeps the later
    /// events of these names, and without a list those of every name.
    std::optional<std::vector<std::string>> waitsFor = {};
    std::optional<Concurrency> concurrency = {};
    /// Higher goes first, within a queue.
    int priority = 0;
    /// Such an event, emitted after an execution's start, cancels it. The filters take placeholders as `by` does.
    std::vector<Awaited> cancelOn = {};
    std::optional<RateLimit> rateLimit = {};
    std::optional<Debounce> debounce = {};
    /// An execution fails so long after its first step. The time in which it waits for a worker does not count.
    std::optional<Duration> timeout = {};
    /// Runs when an execution has failed for good or has timed out, and takes steps as `run` does. Then it is failed.
    std::function<void(Context&, const Failure&)> onFailure = {};
};

} // namespace signalbox
