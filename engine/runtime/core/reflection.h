#pragma once

#include "signalbox/core/errors.h"
#include "signalbox/core/ids.h"
#include "signalbox/core/json.h"
#include "signalbox/core/text.h"
#include "signalbox/core/time.h"

#include <boost/describe.hpp>
#include <boost/mp11/algorithm.hpp>

#include <optional>

/// Structs and enums that Boost.Describe knows go by the same names in SQL, in JSON and on the command line:
/// `effectKey` is effect_key, and `DuplicateSuppressed` is duplicate_suppressed.
namespace signalbox {

template <typename Value>
concept DescribedEnum = boost::describe::has_describe_enumerators<Value>::value;
template <typename Value>
concept DescribedStruct = boost::describe::has_describe_members<Value>::value;

template <typename Value>
inline constexpr bool isOptional = false;
template <typename Value>
inline constexpr bool isOptional<std::optional<Value>> = true;
template <typename Value>
inline constexpr bool isVector = false;
template <typename Value>
inline constexpr bool isVector<std::vector<Value>> = true;
template <typename Value>
inline constexpr bool isId = false;
template <typename Tag>
inline constexpr bool isId<Id<Tag>> = true;

std::string snakeCase(std::string_view name);

/// Calls `visit(name, pointerToMember)` for each member, in order.
template <DescribedStruct Struct, typename Visit>
void forEachMember(Visit&& visit) {
    using namespace boost::describe;
    boost::mp11::mp_for_each<describe_members<Struct, mod_public | mod_inherited>>([&](auto member) {
        static const std::string name = snakeCase(member.name);
        // An inherited member is given as one of Struct.
        [&]<typename Value, typename Owner>(Value Owner::*own) {
            visit(name, static_cast<Value Struct::*>(own));
        }(member.pointer);
    });
}

template <DescribedStruct Struct, typename Value>
std::string nameOf(Value Struct::*wanted) {
    std::string found;
    forEachMember<Struct>([&](const std::string& name, auto member) {
        if constexpr (std::same_as<decltype(member), Value Struct::*>)
            found = member == wanted ? name : found;
    });
    return found;
}

template <DescribedEnum Enum>
const std::vector<std::pair<Enum, std::string>>& enumerators() {
    static const auto all = [] {
        std::vector<std::pair<Enum, std::string>> list;
        boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
            [&](auto each) { list.emplace_back(each.value, snakeCase(each.name)); });
        return list;
    }();
    return all;
}

template <DescribedEnum Enum>
const std::string& nameOf(Enum value) {
    return enumerators<Enum>().at(static_cast<std::size_t>(value)).second;
}

/// Throws InvalidInput that calls it a `what` and lists the valid names.
template <DescribedEnum Enum>
Enum enumNamed(std::string_view name, std::string_view what = "value") {
    for (const auto& [value, itsName] : enumerators<Enum>()) {
        if (itsName == name)
            return value;
    }
    std::vector<std::string> names;
    for (const auto& enumerator : enumerators<Enum>())
        names.push_back(enumerator.second);
    throw InvalidInput("there is no " + std::string(what) + ' ' + inQuotes(name) + suggestion(name, names));
}

/// JSON that stays unparsed until someone needs its parts. Empty for none.
struct JsonText {
    std::string text;

    Json parsed() const { return text.empty() ? Json() : Json::parse(text); }
    bool operator==(const JsonText&) const = default;
};

/// A struct becomes an object without its absent optionals, and a duration its milliseconds.
template <typename Value>
Json toJson(const Value& value) {
    if constexpr (DescribedStruct<Value>) {
        Json object = Json::object();
        forEachMember<Value>([&](const std::string& name, auto member) {
            if constexpr (isOptional<std::remove_cvref_t<decltype(value.*member)>>) {
                if (!(value.*member))
                    return;
            }
            object.set(name, toJson(value.*member));
        });
        return object;
    } else if constexpr (isOptional<Value>) {
        return value ? toJson(*value) : Json();
    } else if constexpr (isVector<Value>) {
        Json array = Json::array();
        for (const auto& item : value)
            array.push(toJson(item));
        return array;
    } else if constexpr (DescribedEnum<Value>) {
        return nameOf(value);
    } else if constexpr (isId<Value>) {
        return value.text();
    } else if constexpr (std::same_as<Value, JsonText>) {
        return value.parsed();
    } else if constexpr (std::same_as<Value, Timestamp>) {
        return formatTimestamp(value);
    } else if constexpr (std::same_as<Value, Duration>) {
        return value.count();
    } else {
        return Json(value);
    }
}

/// The reverse of `toJson`. A member that the object lacks keeps its default. Throws InvalidInput.
template <typename Value>
Value fromJson(const Json& json) {
    if constexpr (DescribedStruct<Value>) {
        Value value{};
        forEachMember<Value>([&](const std::string& name, auto member) {
            if (const Json* found = json.find(name))
                value.*member = fromJson<std::remove_cvref_t<decltype(value.*member)>>(*found);
        });
        return value;
    } else if constexpr (std::same_as<Value, Json> || std::same_as<Value, std::optional<Json>>) {
        return json;
    } else if constexpr (isOptional<Value>) {
        return json.isNull() ? Value() : fromJson<typename Value::value_type>(json);
    } else if constexpr (isVector<Value>) {
        Value items;
        for (const Json& item : json.items())
            items.push_back(fromJson<typename Value::value_type>(item));
        return items;
    } else if constexpr (DescribedEnum<Value>) {
        return enumNamed<Value>(json.text());
    } else if constexpr (std::same_as<Value, Timestamp>) {
        return parseTimestamp(json.text());
    } else if constexpr (std::same_as<Value, bool>) {
        return json.asBool();
    } else if constexpr (std::integral<Value> || std::same_as<Value, Duration>) {
        return static_cast<Value>(json.asInt());
    } else {
        return Value(json.text());
    }
}

} // namespace signalbox
