#include "signalbox/core/time.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <cctz/time_zone.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace signalbox {
namespace {

struct DurationUnit {
    std::string_view suffix;
    std::int64_t milliseconds;
};
constexpr std::array<DurationUnit, 5> durationUnits{
    {{"d", 86'400'000}, {"h", 3'600'000}, {"m", 60'000}, {"s", 1000}, {"ms", 1}}};
constexpr std::int64_t longestDuration = 36'500LL * 86'400'000;

} // namespace

Duration parseDuration(std::string_view text) {
    std::uint64_t count = 0;
    const char* const end = text.data() + text.size();
    const auto [suffix, error] = std::from_chars(text.data(), end, count);
    for (const auto& unit : durationUnits) {
        if (error == std::errc::invalid_argument || std::string_view(suffix, end) != unit.suffix)
            continue;
        if (error != std::errc() || count > static_cast<std::uint64_t>(longestDuration / unit.milliseconds))
            throw InvalidInput("the duration " + inQuotes(text) + " is too long: the limit is 36500d");
        return Duration(static_cast<std::int64_t>(count) * unit.milliseconds);
    }
    throw InvalidInput(inQuotes(text) +
                       " is not a duration: write a whole number and a unit, like 500ms, 30s, 5m, 2h or 3d");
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
