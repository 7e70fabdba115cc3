#include "signalbox/definitions/cron.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

namespace signalbox {
namespace {

struct CronField {
    const char* key;
    const char* title;
    int least;
    int most;
    /// Three letters for each value from the least.
    std::string_view names = {};

    int valueOf(const std::string& text) const {
        if (const auto at = names.find(text); text.size() == 3 && at != std::string_view::npos && at % 3 == 0)
            return least + static_cast<int>(at / 3);
        return numberIn(text, least, most);
    }

    int numberIn(const std::string& text, int smallest, int largest) const {
        int number = -1;
        if (std::from_chars(text.data(), text.data() + text.size(), number).ptr != text.data() + text.size() ||
            number < smallest || number > largest)
            throw InvalidInput(inQuotes(text) + " is no " + title + ": those go from " + std::to_string(smallest) +
                               " to " + std::to_string(largest));
        return number;
    }

    std::set<int> valuesOf(const std::string& text) const {
        std::set<int> values;
        for (const std::string& part : splitAt(text, ',')) {
            const std::size_t slash = part.find('/');
            const std::string range = part.substr(0, slash);
            const std::size_t dash = range.find('-');
            const int step = slash == std::string::npos ? 1 : numberIn(part.substr(slash + 1), 1, most + 1);
            const int first = range == "*" ? least : valueOf(range.substr(0, dash));
            int last = dash != std::string::npos                    ? valueOf(range.substr(dash + 1))
                       : range == "*" || slash != std::string::npos ? most
                                                                    : first;
            // Sunday is both 0 and 7.
            last = most == 7 && last == 0 && first > 0 ? 7 : last;
            if (last < first)
                throw InvalidInput("the range " + inQuotes(range) +
                                   " goes backwards: write it as two, with a comma between");
            for (int value = first; value <= last; value += step)
                values.insert(most == 7 ? value % 7 : value);
        }
        return values;
    }
};

constexpr std::array<CronField, 5> cronFields{{{"minutes", "minute", 0, 59},
                                               {"hours", "hour", 0, 23},
                                               {"days", "day of a month", 1, 31},
                                               {"months", "month", 1, 12, "janfebmaraprmayjunjulaugsepoctnovdec"},
                                               {"weekdays", "day of the week", 0, 7, "sunmontuewedthufrisat"}}};

bool hasSuchADate(const Json& cron) {
    using namespace std::chrono;
    const auto first = static_cast<unsigned>(cron["days"].items().front().asInt());
    return std::ranges::any_of(cron["months"].items(), [&](const Json& number) {
        return year_month_day(year(2024), month(static_cast<unsigned>(number.asInt())), day(first)).ok();
    });
}

} // namespace

Json parseCron(std::string_view text) {
    static const std::map<std::string, std::string> words{
        {"@hourly", "0 * * * *"},  {"@daily", "0 0 * * *"},  {"@midnight", "0 0 * * *"}, {"@weekly", "0 0 * * 0"},
        {"@monthly", "0 0 1 * *"}, {"@yearly", "0 0 1 1 *"}, {"@annually", "0 0 1 1 *"}};
    const std::string written = lowerCase(text);
    std::istringstream stream(words.contains(written) ? words.at(written) : written);
    const std::vector<std::string> parts{std::istream_iterator<std::string>(stream), {}};
    if (parts.size() != cronFields.size())
        throw InvalidInput(
            "cron takes five fields: minute, hour, day of the month, month and day of the week, as in \"0 2 * * *\"");

    Json cron;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::set<int> values = cronFields.at(index).valuesOf(parts[index]);
        cron.set(cronFields.at(index).key, Json::array({values.begin(), values.end()}));
    }
    cron.set("either_day", !parts[2].starts_with('*') && !parts[4].starts_with('*'));
    if (!cron["either_day"].asBool() && !hasSuchADate(cron))
        throw InvalidInput("this schedule would never run: none of its months has that day");
    return cron;
}

} // namespace signalbox
