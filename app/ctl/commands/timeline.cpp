#include "signalbox/oversight/queries/timeline.h"
#include "app/ctl/command.h"
#include "app/ctl/filter_options.h"
#include "app/ctl/output.h"
#include "signalbox/core/text.h"
#include "signalbox/oversight/queries/words.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

struct TimelineOptions {
    FilterOptions period;
    int limit = TimelineQuery().limit;
    bool json = false;
    bool markdown = false;
};

std::string toTheSecond(Timestamp time) {
    return formatTimestamp(time).substr(0, 19) + 'Z';
}

int printTimeline(Session& session, TimelineOptions& options) {
    options.period.since = options.period.since.value_or("12h");
    TimelineQuery query{.limit = options.limit + 1};
    std::vector<TimelineRow> rows = session.read([&](Reader& reader) {
        const auto [since, until] = options.period.resolveTimes(reader);
        query.since = since.value();
        query.until = until;
        return readRows(reader, query);
    });
    if (std::ssize(rows) > options.limit) {
        rows.pop_back();
        printNotice("there are earlier entries than these " + std::to_string(options.limit) + ": raise --limit");
    }
    if (options.markdown) {
        for (const std::string& line :
             splitAt(timelineAsMarkdown("Since " + toTheSecond(query.since), rows, toTheSecond), '\n'))
            printResult(printable(line));
        return 0;
    }
    Json all = Json::array();
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
        if (options.json)
            all.push(rowAsJson(*row));
        else
            printResult(
                printable(fmt::format("{}  {:<10}  {}", toTheSecond(row->at), row->status().name, row->sentence())));
    }
    if (options.json)
        printResult(all.dump(2));
    else if (rows.empty())
        printNotice("nothing happened");
    return 0;
}

} // namespace

void declareTimeline(const Command& program) {
    const Command command = program.add("timeline", "Show what went wrong and ended, and who did what, in its order",
                                        {"timeline", "timeline --since 3d --markdown"});
    const auto options = std::make_shared<TimelineOptions>();
    command.take({"--since", "From this instant, date or age. The default is 12h", "TIME"}, options->period.since);
    command.take({"--until", "Before this instant, date or age", "TIME"}, options->period.until);
    command.take(
        {.name = "--limit", .help = "Only the latest so many. The default is 2000", .value = "N", .most = 1'000'000},
        options->limit);
    command.take({"--json", "Print it as JSON"}, options->json);
    command.take(
        {.name = "--markdown", .help = "Print it as Markdown, for handing over a shift", .excludes = {"--json"}},
        options->markdown);
    command.runs(options, printTimeline);
}

} // namespace signalbox::ctl
