#include "signalbox/core/time.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <cctz/time_zone.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

namespace signalbox {
namespace {

struct DurationUnit {
    std::string_view suffix;
    std::int64_t milliseconds;
};
constexpr std::array<DurationUnit, 5> durationUnits{
    {{"d", 86'400'000}, {"h", 3'600'000}, {"m", 60'000}, {"s", 1000}, {"ms", 1}}};
constexpr std::int64_t longestDuration = 36'500LL * 86'400'000;

/// 0 for a word that is no unit.
std::int64_t millisecondsOf(std::string_view unit) {
    static const std::map<std::string_view, std::string_view> spellings{
        {"week", "w"}, {"day", "d"},    {"hour", "h"}, {"hr", "h"},          {"minute", "m"},
        {"min", "m"},  {"second", "s"}, {"sec", "s"},  {"millisecond", "ms"}};
    if (const auto spelled = spellings.find(unit.ends_with('s') ? unit.substr(0, unit.size() - 1) : unit);
        spelled != spellings.end())
        unit = spelled->second;
    const auto* const known = std::ranges::find(durationUnits, unit, &DurationUnit::suffix);
    return unit == "w"                    ? Duration(std::chrono::weeks(1)).count()
           : known == durationUnits.end() ? 0
                                          : known->milliseconds;
}

/// ISO 8601's p3dt12h as 3d12h. One with months stays as it is, since their length differs.
std::string withoutIsoLetters(std::string text) {
    const std::size_t time = text.find('t');
    if (!text.starts_with('p') || text.find('m') < time)
        return text;
    return (time == std::string::npos ? text : text.erase(time, 1)).substr(1);
}

} // namespace

Duration parseDuration(std::string_view text) {
    const std::string spelled = withoutIsoLetters(lowerCase(text));
    long double total = 0;
    std::string_view rest = spelled;
    const auto skipSpaces = [&] { rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size())); };
    do {
        double count = 0;
        const char* const suffix =
            std::from_chars(rest.data(), rest.data() + rest.size(), count, std::chars_format::fixed).ptr;
        const bool isNumber = suffix != rest.data() && std::isdigit(static_cast<unsigned char>(rest.front())) != 0;
        rest.remove_prefix(suffix - rest.data());
        skipSpaces();
        const std::string_view name = rest.substr(0, rest.find_first_of("0123456789 "));
        // A capital M could be a month.
        const std::int64_t unit = name == "m" && !text.starts_with('P') && text.find('M') != std::string_view::npos
                                      ? 0
                                      : millisecondsOf(name);
        if (!isNumber || unit == 0)
            throw InvalidInput(inQuotes(text) +
                               " is not a duration: write numbers with units, like 500ms, 30s, 5m, 1h30m, 3d or 1w");
        total += static_cast<long double>(count) * unit;
        rest.remove_prefix(name.size());
        skipSpaces();
    } while (!rest.empty());
    if (total > longestDuration)
        throw InvalidInput("the duration " + inQuotes(text) + " is too long: the limit is 36500d");
    return Duration(std::llround(total));
}

std::string formatDuration(Duration duration) {
    for (const auto& unit : durationUnits) {
        if (duration.count() != 0 && duration.count() % unit.milliseconds == 0)
            return fmt::format("{}{}", duration.count() / unit.milliseconds, unit.suffix);
    }
    return "0s";
}

Timestamp parseTimestamp(std::string_view text) {
    if (text == "infinity")
        return Timestamp::max();
    static const std::string asText = "%E4Y-%m-%d %H:%M:%E*S%E*z";
    static const std::string asJson = "%E4Y-%m-%dT%H:%M:%E*S%E*z";
    std::string written(text);
    std::ranges::replace(written, 't', 'T');
    Timestamp time;
    if (!cctz::parse(written.find('T') == std::string::npos ? asText : asJson, written, cctz::utc_time_zone(), &time))
        throw InvalidInput(inQuotes(text) + " is not a time: expected the form 2026-01-31T12:00:00Z");
    return time;
}

std::string formatTimestamp(Timestamp time) {
    static const std::string format = "%E4Y-%m-%dT%H:%M:%E6SZ";
    return time == Timestamp::max() ? "infinity" : cctz::format(format, time, cctz::utc_time_zone());
}

} // namespace signalbox
