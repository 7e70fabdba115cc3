#pragma once

// Events, inputs and results as structs. It needs Boost.Describe, which is why signalbox.h does not include it.

#include "signalbox/signalbox.h"
#include "signalbox/typed/fields.h"

#include <variant>

namespace signalbox::typed {

template <EventType Event>
EventId emitEvent(const Client& client, const Event& event, const EmitOptions& options = {}) {
    return client.emitEvent(Event::eventName, typed::write(event), options).id;
}

/// Inside the caller's transaction.
template <EventType Event>
EventId emitEvent(const Client& client, Connection& connection, const Event& event, const EmitOptions& options = {}) {
    return client.emitEvent(connection, Event::eventName, typed::write(event), options).id;
}

/// A `Context` whose steps take and give structs. What does not fit its type fails the execution at that step.
class Steps {
public:
    explicit Steps(Context& context) : m_context(context) {}

    /// For all that has no type of its own.
    Context* operator->() const { return &m_context; }

    template <std::invocable Function>
    auto step(const std::string& name, Function function) const {
        using Result = std::invoke_result_t<Function&>;
        if constexpr (std::is_void_v<Result>)
            m_context.step(name, function);
        else
            return as<Result>(name, m_context.step(name, [&] { return typed::write(function()); }));
    }

    template <EventType Event>
    EventId emitEvent(const std::string& step, const Event& event, const StepEmitOptions& options = {}) const {
        return m_context.emitEvent(step, std::string(Event::eventName), typed::write(event), options);
    }

    /// None if the timeout came first.
    template <EventType Event>
    std::optional<Event> waitForEvent(const std::string& step, const Filter<Event>& filter = {},
                                      std::optional<Duration> timeout = {}) const {
        const auto taken = m_context.waitForEvent(step, {std::string(Event::eventName), filter.fields, timeout});
        return taken ? std::optional(as<Event>(step, taken->payload)) : std::nullopt;
    }

    /// The earliest of them, or std::monostate if the timeout came first.
    template <EventType... Events>
    std::variant<std::monostate, Events...> waitForAny(const std::string& step, std::optional<Duration> timeout,
                                                       const Filter<Events>&... filters) const {
        const auto taken =
            m_context.waitForAny(step, {{Awaited{std::string(Events::eventName), filters.fields}...}, timeout});
        std::variant<std::monostate, Events...> result;
        ((taken && taken->name == Events::eventName ? void(result = as<Events>(step, taken->payload)) : void()), ...);
        return result;
    }

    template <typename Reply, typename Data>
    Reply call(const std::string& step, const std::string& channel, const Data& data) const {
        return as<Reply>(step, m_context.call(step, {channel, {}, typed::write(data)}).reply);
    }

    template <typename Result = Json, typename Input>
    Result invoke(const std::string& step, const std::string& task, const Input& input) const {
        return as<Result>(step, m_context.invoke(step, task, typed::write(input)).result);
    }

    template <typename Value>
    Value as(const std::string& step, const Json& json) const {
        try {
            return typed::read<Value>(json);
        } catch (const InvalidInput& mismatch) {
            m_context.fail(step, mismatch.what());
        }
    }

private:
    Context& m_context;
};

/// What runs a task whose function takes its input as a struct, and may return one.
template <typename Input, std::invocable<Steps&, const Input&> Function>
TaskFunction taking(Function function) {
    return [function](Context& context) {
        Steps steps(context);
        const auto input = steps.as<Input>("input", context.input());
        if constexpr (std::is_void_v<std::invoke_result_t<const Function&, Steps&, const Input&>>)
            function(steps, input);
        else
            return typed::write(function(steps, input));
    };
}

/// A task that such events start. Its other members can be set before `Worker::define`.
template <EventType Event, std::invocable<Steps&, const Event&> Function>
Task taskOn(std::string name, Function function, const Filter<Event>& filter = {}) {
    return {.name = std::move(name),
            .event = std::string(Event::eventName),
            .filter = filter.fields,
            .run = taking<Event>(std::move(function))};
}

} // namespace signalbox::typed
