#include "signalbox/tasks/calendar.h"

#include "signalbox/core/text.h"

#include <cctz/time_zone.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

namespace signalbox {
namespace {

constexpr int minutesOfADay = 24 * 60;

/// The ranges between commas, each as its one or two ends.
std::vector<std::vector<std::string>> rangesIn(std::string text) {
    std::erase(text, ' ');
    for (std::size_t dash = 0; (dash = text.find("–")) != std::string::npos;)
        text.replace(dash, std::string_view("–").size(), "-");
    std::vector<std::vector<std::string>> ranges;
    for (const std::string& range : splitAt(lowerCase(text), ','))
        ranges.push_back(splitAt(range, '-'));
    return ranges;
}

Json daysIn(const std::string& text) {
    const InvalidInput unreadable(inQuotes(text) + " are no days: write them as mon-fri, or as mon, wed, sat");
    const auto numberOf = [&](const std::string& name) {
        constexpr std::array<std::string_view, 7> days{"sunday",   "monday", "tuesday", "wednesday",
                                                       "thursday", "friday", "saturday"};
        const auto* const day =
            std::ranges::find_if(days, [&](auto whole) { return name.size() >= 3 && whole.starts_with(name); });
        return day == days.end() ? throw InvalidInput(unreadable) : static_cast<int>(day - days.begin());
    };
    std::set<int> numbers;
    for (const std::vector<std::string>& ends : rangesIn(text.empty() ? "sun-sat" : text)) {
        if (ends.empty() || ends.size() > 2)
            throw InvalidInput(unreadable);
        const int last = numberOf(ends.back());
        for (int day = numberOf(ends.front()); day != last; day = (day + 1) % 7)
            numbers.insert(day);
        numbers.insert(last);
    }
    return Json::array({numbers.begin(), numbers.end()});
}

/// From midnight. -1 for what is no time of day.
int minutesOf(const std::string& time) {
    const auto numberOf = [](const std::string& digits) {
        return digits.empty() || digits.size() > 2 || digits.find_first_not_of("0123456789") != std::string::npos
                   ? -1
                   : std::stoi(digits);
    };
    const std::size_t colon = time.find(':');
    const int hour = numberOf(time.substr(0, colon));
    const int minute = colon == std::string::npos ? 0 : numberOf(time.substr(colon + 1));
    return hour < 0 || minute < 0 || minute > 59 || hour * 60 + minute > minutesOfADay ? -1 : hour * 60 + minute;
}

Json hoursIn(const std::string& text) {
    Json spans = Json::array();
    for (const std::vector<std::string>& ends : rangesIn(text.empty() ? "0-24" : text)) {
        const int from = ends.size() == 2 ? minutesOf(ends[0]) : -1;
        const int to = ends.size() == 2 ? minutesOf(ends[1]) : -1;
        if (from < 0 || to < 0 || from == to || from == minutesOfADay)
            throw InvalidInput(inQuotes(text) +
                               " are no hours: write them as 09:00-17:00, or several with commas between");
        spans.push(Json::array({from, to > from ? to : to + minutesOfADay}));
    }
    return spans;
}

/// Epoch seconds have nine or ten digits. Any other number is more likely milliseconds, or a date without its dashes.
std::optional<Timestamp> epochIn(const std::string& text) {
    double seconds = 0;
    const char* const end = text.data() + text.size();
    if (text.empty() || std::from_chars(text.data(), end, seconds, std::chars_format::fixed).ptr != end ||
        !(seconds >= 1e8 && seconds < 1e10))
        return std::nullopt;
    return Timestamp(std::chrono::round<std::chrono::microseconds>(std::chrono::duration<double>(seconds)));
}

void addTime(Json& calendar, const std::string& text) {
    if (const auto epoch = epochIn(text)) {
        calendar.set("at", formatTimestamp(*epoch));
        return;
    }
    Timestamp time;
    for (const std::string day : {"%E4Y-%m-%dT", "%E4Y-%m-%d "}) {
        for (const std::string clock : {"%H:%M:%E*S", "%H:%M", ""}) {
            for (const bool hasOffset : {false, true}) {
                if ((hasOffset && clock.empty()) ||
                    !cctz::parse(day + clock + (hasOffset ? " %E*z" : ""), text, cctz::utc_time_zone(), &time) ||
                    time < Timestamp() || time > std::chrono::sys_days(std::chrono::year(9999) / 1 / 1))
                    continue;
                // PostgreSQL passes over the Z of a local time.
                calendar.set(hasOffset ? "at" : "local", formatTimestamp(time));
                return;
            }
        }
    }
    throw InvalidInput(inQuotes(text) +
                       " is not a time: it takes an instant such as 2027-01-18T09:00:00Z, a date such as "
                       "2027-01-18, or seconds since 1970");
}

} // namespace

void requireTimeZone(const std::string& name) {
    // PostgreSQL would read a name such as CET as a fixed offset, without daylight saving.
    const bool isPlace =
        name.find('/') != std::string::npos && name.front() != '/' && name.find_first_of(".:") == std::string::npos;
    if (cctz::time_zone rules; name != "UTC" && !(isPlace && cctz::load_time_zone(name, &rules)))
        throw InvalidInput("there is no time zone " + inQuotes(name) + ": write UTC, or a place such as Europe/Berlin");
}

Timestamp parseInstant(const std::string& text) {
    Json calendar;
    addTime(calendar, text);
    return parseTimestamp(calendar.members().front().value.text());
}

Duration parseOffset(std::string_view text) {
    return text.starts_with('-') ? -parseDuration(text.substr(1))
                                 : parseDuration(text.substr(text.starts_with('+') ? 1 : 0));
}

Json calendarOf(const Wake& wake) {
    requireTimeZone(wake.within.timezone);
    Json calendar{{"timezone", wake.within.timezone}, {"offset_ms", wake.offset.count()}};
    if (wake.until)
        addTime(calendar, *wake.until);
    if (!wake.within.days.empty() || !wake.within.hours.empty()) {
        calendar.set("days", daysIn(wake.within.days));
        calendar.set("hours", hoursIn(wake.within.hours));
    }
    return calendar;
}

} // namespace signalbox
