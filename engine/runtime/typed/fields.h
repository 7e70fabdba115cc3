#pragma once

#include "signalbox/definitions/event_definition.h"
#include "signalbox/typed/values.h"

#include <tuple>

namespace signalbox::typed {

/// A described struct with a `static constexpr` eventName, and optionally a tuple of its `filterable` fields.
template <typename Value>
concept EventType = Struct<Value> && std::convertible_to<decltype(Value::eventName), std::string_view>;

/// Which events of one type are meant. By default, all.
template <typename Event>
struct Filter {
    Json fields = Json::object();

    /// Both hold. Two bounds on one field make a range; any other pair on one field throws InvalidInput.
    friend Filter operator&&(Filter one, const Filter& other) {
        for (const auto& [name, entries] : other.fields.members()) {
            if (!one.fields.find(name)) {
                one.fields.set(name, entries);
                continue;
            }
            Json bounds = one.fields[name].items().front();
            const Json& more = entries.items().front();
            if (!bounds.isObject() || !more.isObject() || bounds.find(more.keys().front()))
                throw InvalidInput("two conditions on " + name + " cannot be joined", name);
            for (const auto& [operation, operand] : more.members())
                bounds.set(operation, operand);
            one.fields.set(name, Json::array(std::vector<Json>(1, bounds)));
        }
        return one;
    }
};

namespace detail {

template <typename Value>
struct Unwrapped {
    using Type = Value;
    static constexpr int lists = 0;
};
template <typename Value>
struct Unwrapped<std::optional<Value>> : Unwrapped<Value> {};
template <typename Value>
struct Unwrapped<std::vector<Value>> : Unwrapped<Value> {
    static constexpr int lists = Unwrapped<Value>::lists + 1;
};

template <typename Pointer>
struct Member;
template <typename Value, typename Of>
struct Member<Value Of::*> : Unwrapped<Value> {
    using Owner = Of;
};

template <auto pointer>
std::string nameOfMember() {
    std::string name;
    forEachField<typename Member<decltype(pointer)>::Owner>([&](auto field) {
        if constexpr (std::same_as<std::remove_cv_t<decltype(field.pointer)>, decltype(pointer)>)
            name = field.pointer == pointer ? field.name : name;
    });
    return name;
}

/// A number of another kind is refused where it could not be a value of the field.
template <typename Given, typename Value>
concept Fits = std::same_as<Given, Value> ||
               (std::same_as<Value, std::string>&& std::convertible_to<const Given&, std::string_view>) ||
               ((Integer<Value> || std::floating_point<Value>)&&Integer<Given>) ||
               (std::floating_point<Value> && std::floating_point<Given>);

/// One concept for both questions: clang would ask one without `Given` while `filterable` is still being declared.
template <typename Given, typename Wanted>
concept Filters = Fits<Given, typename Wanted::Value> &&
    boost::mp11::mp_contains<std::remove_cv_t<decltype(Wanted::Event::filterable)>, Wanted>::value;

} // namespace detail

/// A field of an event, by the members that lead to it. One in a list stands for that of any element.
template <auto first, auto... rest>
struct Field {
    using Event = typename detail::Member<decltype(first)>::Owner;
    using Value = typename detail::Member<boost::mp11::mp_back<std::tuple<decltype(first), decltype(rest)...>>>::Type;

    /// Its name in a filter: the members' names, joined by underscores.
    static std::string alias() { return (detail::nameOfMember<first>() + ... + ('_' + detail::nameOfMember<rest>())); }
    static FilterableField definition() { return {alias(), std::vector<std::string>{step<first>(), step<rest>()...}}; }

    /// Any of these.
    template <detail::Filters<Field>... Given>
    requires(sizeof...(Given) > 0) static Filter<Event> is(const Given&... values) {
        return with(Json::array(std::vector<Json>{typed::write(values)...}));
    }

    template <detail::Filters<Field> Given>
    static Filter<Event> isNot(const Given& value) {
        return meeting("not", typed::write(value));
    }

    template <detail::Filters<Field> Given>
    requires(!Enum<Value> && !std::same_as<Value, bool>) static Filter<Event> atLeast(const Given& value) {
        return meeting("gte", typed::write(value));
    }

    template <detail::Filters<Field> Given>
    requires(!Enum<Value> && !std::same_as<Value, bool>) static Filter<Event> atMost(const Given& value) {
        return meeting("lte", typed::write(value));
    }

    template <detail::Filters<Field> Given>
    requires(!Enum<Value> && !std::same_as<Value, bool>) static Filter<Event> over(const Given& value) {
        return meeting("gt", typed::write(value));
    }

    template <detail::Filters<Field> Given>
    requires(!Enum<Value> && !std::same_as<Value, bool>) static Filter<Event> under(const Given& value) {
        return meeting("lt", typed::write(value));
    }

    template <detail::Filters<Field> Given>
    requires std::same_as<Value, std::string>
    static Filter<Event> startsWith(const Given& prefix) { return meeting("prefix", typed::write(prefix)); }

private:
    template <auto pointer>
    static std::string step() {
        std::string name = detail::nameOfMember<pointer>();
        for (int list = 0; list < detail::Member<decltype(pointer)>::lists; ++list)
            name += "[]";
        return name;
    }
    static Filter<Event> with(const Json& entries) { return {Json{{alias(), entries}}}; }
    static Filter<Event> meeting(const char* operation, const Json& operand) {
        return with(Json::array(std::vector<Json>(1, Json{{operation, operand}})));
    }
};

template <auto... members>
inline constexpr Field<members...> field{};

/// For `Worker::define`. Its windows can be set before that.
template <EventType Event>
EventDefinition definitionOf() {
    EventDefinition definition{std::string(Event::eventName), schemaOf<Event>()};
    if constexpr (requires { Event::filterable; })
        std::apply([&](auto... fields) { (definition.filterable.push_back(fields.definition()), ...); },
                   Event::filterable);
    return definition;
}

} // namespace signalbox::typed
