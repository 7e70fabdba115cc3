#include "signalbox/events/schema/value_rules.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"
#include "signalbox/events/schema/pattern.h"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <map>
#include <set>

namespace signalbox {
namespace {

// Equal for equal values: members in any order, 100 as 100.0.
std::string comparableForm(const Json& value) {
    if (value.isNumber()) {
        const bool exact = value.text().find_first_of(".eE") == std::string::npos && value.text().size() <= 19;
        const double number = value.asDouble() + 0.0;
        const bool whole = number == std::floor(number) && std::abs(number) < 9e18;
        return exact && number != 0 ? value.text() : whole ? fmt::format("{:.0f}", number) : fmt::format("{}", number);
    }
    std::vector<std::string> parts;
    for (const Json& item : value.items())
        parts.push_back(comparableForm(item));
    for (const Json::Member& member : value.members())
        parts.push_back(Json(member.key).dump() + ':' + comparableForm(member.value));
    if (value.isObject())
        std::sort(parts.begin(), parts.end());
    return value.isObject() ? '{' + joined(parts) + '}' : value.isArray() ? '[' + joined(parts) + ']' : value.dump();
}

ValueRule typeRule(const Json& argument) {
    const std::vector<std::string> known{"string", "number", "integer", "boolean", "object", "array", "null"};
    std::vector<std::string> types;
    for (const Json& type : argument.isArray() ? argument.items() : std::vector<Json>(1, argument)) {
        // YAML reads an unquoted `null` as the value.
        types.push_back(type.isNull() ? "null" : type.text());
        if (std::count(known.begin(), known.end(), types.back()) == 0)
            throw InvalidInput("unknown type " + inQuotes(types.back()) + suggestion(types.back(), known));
    }
    if (types.empty())
        throw InvalidInput("the list of types is empty");
    return {[types](const Json& value) -> std::string {
        for (const std::string& type : types) {
            if (type == value.typeName() ||
                (type == "integer" && value.isNumber() && value.asDouble() == std::floor(value.asDouble())))
                return {};
        }
        return fmt::format("must be of type {}, not {}", joined(types, " or "), value.typeName());
    }};
}

ValueRule choiceRule(const std::vector<Json>& choices) {
    if (choices.empty())
        throw InvalidInput("\"enum\" takes a list of at least one value");
    std::set<std::string> allowed;
    std::vector<std::string> shown;
    for (const Json& choice : choices) {
        allowed.insert(comparableForm(choice));
        shown.push_back(choice.dump());
    }
    const std::string problem =
        (choices.size() == 1 ? "must be " : "must be one of ") + storableText(joined(shown), 200);
    return {[=](const Json& value) { return allowed.contains(comparableForm(value)) ? "" : problem; }, true};
}

ValueRule numberRule(const Json& argument, std::string_view words, bool (*holds)(double value, double limit)) {
    if (!argument.isNumber())
        throw InvalidInput("a number is needed here, not " + std::string(argument.typeName()));
    return {[holds, limit = argument.asDouble(), problem = fmt::format("must be {} {}", words, argument.text())](
                const Json& value) { return !value.isNumber() || holds(value.asDouble(), limit) ? "" : problem; }};
}

// 19.99 is a multiple of 0.01, although their nearest doubles are not.
bool isMultiple(double value, double divisor) {
    const double quotient = value / divisor;
    if (divisor == std::floor(divisor))
        return std::fmod(value, divisor) == 0;
    return std::abs(quotient - std::round(quotient)) <= 4 * std::numeric_limits<double>::epsilon() * std::abs(quotient);
}

std::string repeatedItem(const Json& value) {
    std::set<std::string> seen;
    for (const Json& item : value.items()) {
        if (!seen.insert(comparableForm(item)).second)
            return fmt::format("must have no repeated items, but item {} repeats an earlier one", seen.size());
    }
    return {};
}

bool beginsWithRealDate(const std::string& text) {
    const auto part = [&](std::size_t start, std::size_t length) { return std::stoi(text.substr(start, length)); };
    return (std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2)).ok();
}

ValueRule formatRule(const std::string& format) {
    const std::string date = R"(\d{4}-\d\d-\d\d)";
    const std::string time = R"(([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d++)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d))";
    const std::string label = "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?";
    const std::map<std::string, std::string> shapes{
        {"date", date},
        {"date-time", date + "[Tt]" + time},
        {"time", time},
        {"email", R"([^\s@]++@[^\s@]++)"},
        {"hostname", "(?=.{1,253}$)" + label + "(\\." + label + ")*"},
        {"ipv4", "[0-9.]++"},
        {"ipv6", "[0-9A-Fa-f:.]++"},
        {"uri", R"([A-Za-z][A-Za-z0-9+.-]*+:[^\s<>"\\^`{|}]*+)"},
        {"uri-reference", R"([^\s<>"\\^`{|}]*+)"},
        {"uri-template", R"(([^\s<>"\\^`{|}]|\{[+#./;?&=,!@|]?[\w.%:*,]++\})*+)"},
        {"uuid", "[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}"}};
    if (!shapes.contains(format)) {
        std::vector<std::string> known;
        for (const auto& shape : shapes)
            known.push_back(shape.first);
        throw InvalidInput("the format " + inQuotes(format) + " would not be checked" + suggestion(format, known));
    }
    return {[format, shape = Pattern('^' + shapes.at(format) + '$')](const Json& value) -> std::string {
        const std::string& text = value.text();
        in6_addr address{};
        const bool fits =
            !value.isString() || (shape.occursIn(text) && (!format.starts_with("date") || beginsWithRealDate(text)) &&
                                  (!format.starts_with("ip") ||
                                   inet_pton(format == "ipv4" ? AF_INET : AF_INET6, text.c_str(), &address) == 1));
        return fits ? "" : "must be in the format " + format;
    }};
}

ValueRule patternRule(const Json& argument) {
    if (!argument.isString())
        throw InvalidInput("\"pattern\" takes a string");
    return {[pattern = Pattern(argument.text()), problem = "must match the pattern " + inQuotes(argument.text())](
                const Json& value) { return !value.isString() || pattern.occursIn(value.text()) ? "" : problem; }};
}

} // namespace

ValueRule valueRuleFor(std::string_view keyword, const Json& argument) {
    if (keyword == "type")
        return typeRule(argument);
    if (keyword == "enum")
        return choiceRule(argument.items());
    if (keyword == "const")
        return choiceRule(std::vector<Json>(1, argument));
    if (keyword == "pattern")
        return patternRule(argument);
    if (keyword == "format")
        return formatRule(argument.text());
    if (keyword == "uniqueItems")
        return {[unique = argument.asBool()](const Json& value) { return unique ? repeatedItem(value) : ""; }, true};
    if (keyword == "minimum")
        return numberRule(argument, "at least", [](double value, double limit) { return value >= limit; });
    if (keyword == "maximum")
        return numberRule(argument, "at most", [](double value, double limit) { return value <= limit; });
    if (keyword == "exclusiveMinimum")
        return numberRule(argument, "more than", [](double value, double limit) { return value > limit; });
    if (keyword == "exclusiveMaximum")
        return numberRule(argument, "less than", [](double value, double limit) { return value < limit; });
    if (keyword != "multipleOf")
        return {};
    if (argument.isNumber() && argument.asDouble() <= 0)
        throw InvalidInput("\"multipleOf\" takes a number above 0");
    return numberRule(argument, "a multiple of", isMultiple);
}

} // namespace signalbox
