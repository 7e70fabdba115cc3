#include "signalbox/oversight/queries/histogram.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox {

void Histogram::countMore(Reader& reader, const ListQuery<EventFilter>& query) {
    constexpr int slice = 50'000;
    // Around the list's own query, so that the two cannot differ. The planner leaves out the columns that go unused.
    const Statement& list = statementOf<EventFilter>();
    const Result found =
        reader.run(fmt::format(fmt::runtime(sqlFile("queries/histogram.sql")), list.sql),
                   list.bind(query.parameters(reader), parametersOf({.after = reach.last, .limit = slice}, slice)));
    reach.more = false;
    if (found.empty())
        return;
    for (const Row row : found) {
        if (const std::int64_t count = row["count"].integer(); count > 0) {
            bins.push_back({row["at"].timestamp(), count});
            total += count;
        }
    }
    oldest = found[0]["oldest"].timestamp();
    reach.last = {found[0]["position"].text(), found[0]["tiebreak"].text()};
    reach.examined += found[0]["ordinal"].integer();
    reach.more = found[0]["ordinal"].integer() == slice;
}

std::vector<std::int64_t> Histogram::over(Timestamp from, Timestamp to, int parts) const {
    std::vector<std::int64_t> counts(parts);
    const auto span = static_cast<double>(std::max<std::int64_t>((to - from).count(), 1));
    for (const Bin& bin : bins)
        counts[std::clamp(static_cast<int>(static_cast<double>((bin.at - from).count()) / span * parts), 0,
                          parts - 1)] += bin.count;
    return counts;
}

} // namespace signalbox
