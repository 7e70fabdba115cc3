#pragma once

#include "signalbox/core/errors.h"
#include "signalbox/core/json.h"
#include "signalbox/core/time.h"

#include <boost/describe.hpp>
#include <boost/mp11.hpp>

#include <charconv>
#include <limits>
#include <map>
#include <optional>
#include <utility>

/// C++ values as JSON, and their JSON Schema: bool, integers, floating point, std::string, Timestamp, Json, described
/// enums and structs, and std::optional, std::vector and std::map by string of those. Names stay as C++ has them.
namespace signalbox::typed {

template <typename Value>
concept Struct = boost::describe::has_describe_members<Value>::value;
template <typename Value>
concept Enum = boost::describe::has_describe_enumerators<Value>::value;
template <typename Value>
concept Optional = std::same_as<Value, std::optional<typename Value::value_type>>;
template <typename Value>
concept List = std::same_as<Value, std::vector<typename Value::value_type>>;
template <typename Value>
concept Map = std::same_as<Value, std::map<std::string, typename Value::mapped_type>>;
template <typename Value>
concept Integer = std::integral<Value> && !std::same_as<Value, bool>;

template <Struct Owner, typename Visit>
void forEachField(Visit visit) {
    using namespace boost::describe;
    boost::mp11::mp_for_each<describe_members<Owner, mod_public | mod_inherited>>(visit);
}

template <Enum Choices, typename Visit>
void forEachChoice(Visit visit) {
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Choices>>(visit);
}

/// An optional member without a value is left out.
template <typename Value>
Json write(const Value& value) {
    Json json = Struct<Value> || Map<Value> ? Json::object() : List<Value> ? Json::array() : Json();
    if constexpr (Struct<Value>) {
        forEachField<Value>([&](auto field) {
            Json member = typed::write(value.*field.pointer);
            if (!member.isNull() || !Optional<std::remove_cvref_t<decltype(value.*field.pointer)>>)
                json.append(field.name, std::move(member));
        });
    } else if constexpr (Enum<Value>) {
        forEachChoice<Value>([&](auto choice) { json = choice.value == value ? Json(choice.name) : json; });
    } else if constexpr (Optional<Value>) {
        json = value ? typed::write(*value) : Json();
    } else if constexpr (List<Value>) {
        for (const typename Value::value_type& item : value)
            json.push(typed::write(item));
    } else if constexpr (Map<Value>) {
        for (const auto& [key, item] : value)
            json.append(key, typed::write(item));
    } else if constexpr (std::same_as<Value, Timestamp>) {
        json = formatTimestamp(value);
    } else if constexpr (std::floating_point<Value>) {
        json = static_cast<double>(value);
    } else {
        json = Json(value);
    }
    return json;
}

[[noreturn]] inline void refuse(const Json& json, const std::string& at, const std::string& wanted) {
    throw SchemaViolation((at.empty() ? "the value" : at) + " must be " + wanted + ", not " + json.dump().substr(0, 60),
                          at);
}

template <Integer Value>
Value readInteger(const Json& json, const std::string& at) {
    // JSON Schema counts 2.0 as an integer.
    std::string digits = json.isNumber() ? json.text() : "";
    if (const auto point = digits.find('.');
        point != std::string::npos && digits.find_first_not_of('0', point + 1) == std::string::npos)
        digits.resize(point);
    Value value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size())
        refuse(json, at, "an integer that its type can hold");
    return value;
}

/// Members that the type does not have are passed over. Throws SchemaViolation, whose field is a JSON Pointer.
template <typename Value>
Value read(const Json& json, const std::string& at = {}) {
    const auto require = [&](bool holds, const char* wanted) { holds ? void() : refuse(json, at, wanted); };
    Value value{};
    if constexpr (Struct<Value>) {
        require(json.isObject(), "an object");
        forEachField<Value>([&](auto field) {
            auto& member = value.*field.pointer;
            member = typed::read<std::remove_cvref_t<decltype(member)>>(json[field.name], at + '/' + field.name);
        });
    } else if constexpr (Enum<Value>) {
        bool known = false;
        forEachChoice<Value>([&](auto choice) {
            if (json == Json(choice.name))
                std::tie(value, known) = std::pair(choice.value, true);
        });
        require(known, "one of its enum's names");
    } else if constexpr (Optional<Value>) {
        if (!json.isNull())
            value = typed::read<typename Value::value_type>(json, at);
    } else if constexpr (List<Value>) {
        require(json.isArray(), "a list");
        for (const Json& item : json.items())
            value.push_back(typed::read<typename Value::value_type>(item, at + '/' + std::to_string(value.size())));
    } else if constexpr (Map<Value>) {
        require(json.isObject(), "an object");
        for (const auto& [key, item] : json.members())
            value[key] = typed::read<typename Value::mapped_type>(item, std::string(at).append("/").append(key));
    } else if constexpr (std::same_as<Value, Json>) {
        value = json;
    } else if constexpr (std::same_as<Value, bool>) {
        require(json.isBoolean(), "true or false");
        value = json.asBool();
    } else if constexpr (Integer<Value>) {
        value = readInteger<Value>(json, at);
    } else if constexpr (std::floating_point<Value>) {
        require(json.isNumber(), "a number");
        value = static_cast<Value>(json.asDouble());
    } else if constexpr (std::same_as<Value, Timestamp>) {
        require(json.isString(), "a time");
        value = parseTimestamp(json.text());
    } else {
        static_assert(std::same_as<Value, std::string>,
                      "Signalbox has no JSON for this type: is BOOST_DESCRIBE_STRUCT missing?");
        require(json.isString(), "a string");
        value = json.text();
    }
    return value;
}

/// Draft 7. Every member is required but the optional ones, which may also be null.
template <typename Value>
Json schemaOf() {
    Json schema = Json::object();
    if constexpr (Struct<Value>) {
        Json properties = Json::object();
        Json required = Json::array();
        forEachField<Value>([&](auto field) {
            using Member = std::remove_cvref_t<decltype(std::declval<Value>().*field.pointer)>;
            properties.set(field.name, typed::schemaOf<Member>());
            if (!Optional<Member>)
                required.push(field.name);
        });
        schema = {{"type", "object"}, {"properties", properties}, {"required", required}};
    } else if constexpr (Enum<Value>) {
        Json names = Json::array();
        forEachChoice<Value>([&](auto choice) { names.push(choice.name); });
        schema = {{"type", "string"}, {"enum", names}};
    } else if constexpr (Optional<Value>) {
        schema = typed::schemaOf<typename Value::value_type>();
        if (schema["type"].isString())
            schema.set("type", Json::array({schema["type"], Json("null")}));
        if (schema.find("enum"))
            schema.member("enum").push({});
    } else if constexpr (List<Value>) {
        schema = {{"type", "array"}, {"items", typed::schemaOf<typename Value::value_type>()}};
    } else if constexpr (Map<Value>) {
        schema = {{"type", "object"}, {"additionalProperties", typed::schemaOf<typename Value::mapped_type>()}};
    } else if constexpr (Integer<Value>) {
        schema.set("type", "integer");
        if (std::is_unsigned_v<Value> || sizeof(Value) < 8)
            schema.set("minimum", std::numeric_limits<Value>::min());
        if (sizeof(Value) < 8)
            schema.set("maximum", std::numeric_limits<Value>::max());
    } else if constexpr (std::same_as<Value, Timestamp>) {
        schema = {{"type", "string"}, {"format", "date-time"}};
    } else if constexpr (!std::same_as<Value, Json>) {
        schema.set("type", std::same_as<Value, bool> ? "boolean" : std::floating_point<Value> ? "number" : "string");
    }
    return schema;
}

} // namespace signalbox::typed
