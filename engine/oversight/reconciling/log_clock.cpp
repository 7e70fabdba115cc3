#include "signalbox/oversight/reconciling/log_clock.h"

#include <boost/regex.hpp>

#include <algorithm>

namespace signalbox {
namespace {

using namespace std::chrono;

constexpr std::size_t linesAtTheStart = 24;
constexpr std::size_t mostComparisons = 25;
constexpr std::size_t headOfALine = 2048;

/// The first time in a line, as if it were in UTC. One without a year is in the half year around `sometime`.
std::optional<Timestamp> timeInLine(std::string_view line, Timestamp sometime) {
    static const boost::regex forms(
        R"((?:(?<y>\d{4})[-/](?<m>\d\d)[-/](?<d>\d\d)[T ,;\t]+)"
        R"(|(?<d>\d\d)/(?<n>[A-Z][a-z]{2})/(?<y>\d{4})[: ])"
        R"(|(?<d>\d\d?)\.(?<m>\d\d?)\.(?<y>\d{4})[ ,;]+)"
        R"(|\b(?<n>[A-Z][a-z]{2}) +(?<d>\d\d?) ))"
        R"((?<H>\d\d):(?<M>\d\d):(?<S>\d\d)(?:[.,]\d+)? ?(?:(?<sign>[+-])(?<zh>\d\d):?(?<zm>\d\d)?)?)"
        R"re(|\b(?:ts|time|timestamp)"?[:=] ?"?(?<epoch>\d{10}))re");
    boost::match_results<std::string_view::const_iterator> found;
    if (!boost::regex_search(line.begin(), line.end(), found, forms))
        return std::nullopt;
    const auto number = [&](const char* part) { return std::atoll(found[part].str().c_str()); };
    if (found["epoch"].matched)
        return Timestamp(seconds(number("epoch")));

    constexpr std::string_view names = "JanFebMarAprMayJunJulAugSepOctNovDec";
    const month inYear(static_cast<unsigned>(found["n"].matched ? names.find(found["n"].str()) / 3 + 1 : number("m")));
    const auto in = [&](year whole) { return whole / inYear / day(static_cast<unsigned>(number("d"))); };
    year_month_day date = in(year(static_cast<int>(number("y"))));
    if (!found["y"].matched) {
        date = in(year_month_day(floor<days>(sometime + months(6))).year());
        date = date.ok() && sys_days(date) <= sometime + months(6) ? date : in(date.year() - years(1));
    }
    if (!date.ok())
        return std::nullopt;
    const minutes zone = (hours(number("zh")) + minutes(number("zm"))) * (found["sign"] == "-" ? -1 : 1);
    return Timestamp(sys_days(date) + hours(number("H")) + minutes(number("M")) + seconds(number("S")) - zone);
}

} // namespace

void LogClock::see(const LogLine& line) {
    const std::string_view head = line.text.substr(0, headOfALine);
    if (m_first.size() < linesAtTheStart)
        m_first.emplace_back(head);
    m_last.at(m_lines++ % m_last.size()).assign(head);
}

void LogClock::compare(std::string_view line, Timestamp sentAt) {
    if (++m_compared > mostComparisons)
        return;
    m_sometime = sentAt;
    if (const auto logged = timeInLine(line.substr(0, headOfALine), sentAt))
        m_leads.push_back(*logged - sentAt);
}

std::optional<LogPeriod> LogClock::covered() const {
    if (m_leads.empty())
        return std::nullopt;
    using Quarters = duration<std::int64_t, std::ratio<900>>;
    const auto [least, most] = std::ranges::minmax(m_leads);
    const Quarters zone = round<Quarters>(least);
    // What is left is the receiver's work on a request, and the error of its clock.
    if (abs(zone) > hours(14) || abs(least - zone) > minutes(2) || abs(most - zone) > minutes(2))
        return std::nullopt;

    std::vector<std::string_view> ends(m_first.begin(), m_first.end());
    ends.insert(ends.end(), m_last.begin(), m_last.end());
    LogPeriod period{Timestamp::max(), Timestamp::min()};
    for (const std::string_view line : ends) {
        if (const auto logged = timeInLine(line, m_sometime)) {
            // Each end is drawn in by as much as a line may be off. Fractions of a second were dropped.
            period.since =
                std::min<Timestamp>(period.since, *logged + seconds(1) - std::min<Timestamp::duration>(least, zone));
            period.until = std::max<Timestamp>(period.until, *logged - std::max<Timestamp::duration>(most, zone));
        }
    }
    return period.since < period.until ? std::optional(period) : std::nullopt;
}

} // namespace signalbox
