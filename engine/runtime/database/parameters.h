#pragma once

#include "signalbox/core/ids.h"
#include "signalbox/core/json.h"
#include "signalbox/core/time.h"

#include <optional>
#include <string>
#include <vector>

namespace signalbox {

/// A statement's parameter in PostgreSQL's text form. No value is SQL NULL.
using Parameter = std::optional<std::string>;

inline Parameter toParameter(std::nullopt_t /*null*/) {
    return std::nullopt;
}
inline Parameter toParameter(const std::string& text) {
    return text;
}
inline Parameter toParameter(std::string_view text) {
    return std::string(text);
}
inline Parameter toParameter(const char* text) {
    return text;
}
inline Parameter toParameter(const Json& json) {
    return json.dump();
}
inline Parameter toParameter(Timestamp time) {
    return formatTimestamp(time);
}
template <typename Count, typename Period>
Parameter toParameter(std::chrono::duration<Count, Period> duration) {
    return std::to_string(std::chrono::duration_cast<Duration>(duration).count()) + " milliseconds";
}
/// PostgreSQL reads 0 and 1 as booleans too.
template <std::integral Integer>
Parameter toParameter(Integer number) {
    return std::to_string(number);
}
template <typename Tag>
Parameter toParameter(const Id<Tag>& id) {
    return id.text();
}
template <typename Value>
Parameter toParameter(const std::optional<Value>& value);

/// Appends one quoted element and a comma to an array literal.
void appendArrayElement(std::string& literal, const Parameter& element);

template <typename Value>
Parameter toParameter(const std::vector<Value>& values) {
    if (values.empty())
        return "{}";
    std::string literal = "{";
    for (const auto& value : values)
        appendArrayElement(literal, toParameter(static_cast<const Value&>(value)));
    literal.back() = '}';
    return literal;
}

template <typename Value>
Parameter toParameter(const std::optional<Value>& value) {
    return value ? toParameter(*value) : std::nullopt;
}

/// SQL NULL in place of JSON null, for arguments where null means "none".
inline Parameter unlessNull(const Json& json) {
    return json.isNull() ? std::nullopt : toParameter(json);
}

} // namespace signalbox
