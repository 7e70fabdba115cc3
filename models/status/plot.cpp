#include "models/status/plot.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace signalbox::console {
namespace {

using PlotValues = QList<std::optional<double>>;
using enum Plot::Colour;

constexpr qsizetype mostCodeLines = 4;

HistoryQuery queryFor(ChartRange range) {
    return std::array<HistoryQuery, 5>{{{.bucket = 5, .step = 5, .points = 61},
                                        {.bucket = 5, .step = 30, .points = 121},
                                        {.bucket = 300, .step = 900, .points = 97},
                                        {.bucket = 3600, .step = 7200, .points = 85},
                                        {.bucket = 3600, .step = 21600, .points = 121}}}
        .at(static_cast<std::size_t>(range));
}

/// The rows of a history, by metric.
struct Readings {
    template <std::derived_from<HistoryQuery> History>
    Readings(Reader& reader, const History& query, const std::optional<std::string>& subject = {}) {
        const std::vector<HistoryRow> rows = readRows(reader, query);
        frame = {toQDateTime(rows.at(0).ends),
                 query.step,
                 query.points,
                 {},
                 readRows(reader, MarksQuery{query.step * query.points, subject})};
        for (const HistoryRow& row : rows) {
            if (!row.metric.empty())
                byMetric.try_emplace(row.metric, query.points).first->second[query.points - 1 - row.step] = row.value;
        }
    }

    PlotValues samples(const std::string& metric) const {
        return byMetric.contains(metric) ? byMetric.at(metric) : PlotValues(frame.points);
    }

    /// Of the metrics that `counts`. What was not counted did not happen.
    PlotValues sum(const std::function<bool(const std::string&)>& counts, double divisor = 1) const {
        PlotValues sums(frame.points, 0.0);
        for (const auto& [metric, values] : byMetric) {
            for (qsizetype at = 0; counts(metric) && at < values.size(); ++at)
                sums[at] = *sums[at] + values[at].value_or(0) / divisor;
        }
        return sums;
    }

    Plot plotOf(QList<Plot::Line> lines) const {
        return {frame.end, frame.stepSeconds, frame.points, std::move(lines), frame.marks};
    }

    Plot frame;
    std::map<std::string, PlotValues> byMetric;
};

/// A worker samples a little less often than every five seconds, so a lone bucket without one is no outage.
PlotValues bridged(PlotValues values, int stepSeconds) {
    for (qsizetype at = values.size() - 1; stepSeconds == 5 && at > 0; --at) {
        if (!values[at] && (at + 1 == values.size() || values[at + 1]))
            values[at] = values[at - 1];
    }
    return values;
}

Plot backlogPlot(const Readings& readings) {
    const auto level = [&](Metric metric) {
        return bridged(readings.samples(nameOf(metric)), readings.frame.stepSeconds);
    };
    return readings.plotOf({{"Backlog", Info, level(Metric::Backlog)}, {"Lag", Warning, level(Metric::LagMs), true}});
}

std::optional<std::string> codeIn(const std::string& metric) {
    const std::size_t dot = metric.find('.');
    return dot == std::string::npos ? std::nullopt : std::optional(metric.substr(dot + 1));
}

QList<Plot::Line> linesOfCodes(const Readings& readings) {
    std::map<std::string, double> totals;
    for (const auto& [metric, values] : readings.byMetric) {
        for (const std::optional<double>& value : codeIn(metric) ? values : PlotValues())
            totals[*codeIn(metric)] += value.value_or(0);
    }
    QList<std::string> codes;
    for (const auto& total : totals)
        codes.append(total.first);
    std::ranges::stable_sort(codes, std::greater(), [&](const std::string& code) { return totals[code]; });
    const bool hasOthers = codes.size() > mostCodeLines;
    codes.resize(hasOthers ? mostCodeLines - 1 : codes.size());
    std::ranges::sort(codes);

    QList<Plot::Colour> unused{Good, Bad, Warning, Violet, Info};
    QList<Plot::Line> lines;
    for (const std::string& code : std::as_const(codes)) {
        const Plot::Colour fitting = code.starts_with('2') ? Good : code.starts_with('4') ? Bad : Warning;
        lines.append({code.empty() ? "None" : toQString(code), unused.removeOne(fitting) ? fitting : unused.takeLast(),
                      readings.sum([&](const std::string& metric) { return codeIn(metric) == code; })});
    }
    if (hasOthers)
        lines.append({"Other", Muted, readings.sum([&](const std::string& metric) {
                          return codeIn(metric) && !codes.contains(*codeIn(metric));
                      })});
    return lines;
}

} // namespace

std::chrono::seconds lengthOf(ChartRange range) {
    const HistoryQuery query = queryFor(range);
    return std::chrono::seconds(query.step * (query.points - 1));
}

TaskPlots TaskPlots::read(Reader& reader, const std::string& task, ChartRange range) {
    const TaskHistoryQuery query{queryFor(range), task};
    const Readings readings(reader, query, task);
    const auto line = [&](const std::string& wanted, Plot::Colour colour) {
        return Plot::Line{labelOf(wanted), colour,
                          readings.sum([&](const std::string& metric) { return metric == wanted; }, query.step / 60.0)};
    };
    return {readings.plotOf({line("started", Info), line("completed", Good), line("failed", Bad)}),
            backlogPlot(readings)};
}

TrafficPlots TrafficPlots::read(Reader& reader, ChartRange range) {
    const HistoryQuery query = queryFor(range);
    const Readings readings(reader, query);
    const auto rate = [&](Metric wanted) {
        return readings.sum([wanted](const std::string& metric) { return metric == nameOf(wanted); }, query.step);
    };
    // In the order of Metric.
    return {readings.plotOf({{"Emitted", Info, rate(Metric::Emitted)},
                             {"Deduplicated", Violet, rate(Metric::DedupeHits)},
                             {"Delivered", Good, rate(Metric::Delivered)}}),
            backlogPlot(readings)};
}

QList<double> TrafficPlots::rateOf(Metric metric) const {
    QList<double> rates;
    for (const std::optional<double>& value : traffic.lines.value(static_cast<qsizetype>(metric)).values)
        rates.append(value.value_or(0));
    return rates;
}

ChannelPlots ChannelPlots::read(Reader& reader, const std::string& channel, ChartRange range) {
    const ChannelHistoryQuery query{queryFor(range), channel};
    const Readings readings(reader, query, channel);
    const auto ended = [&](Outcome outcome, Plot::Colour colour) {
        return Plot::Line{labelOf(nameOf(outcome)), colour, readings.sum([outcome](const std::string& metric) {
                              return metric.starts_with(nameOf(outcome) + '.');
                          })};
    };
    const PlotValues attempts = readings.sum([](const std::string& metric) { return codeIn(metric).has_value(); });
    PlotValues mean = readings.samples("ms");
    for (qsizetype at = 0; at < mean.size(); ++at)
        mean[at] = mean[at] && attempts[at] > 0 ? std::optional(*mean[at] / *attempts[at]) : std::nullopt;

    return {readings.plotOf({ended(Outcome::Delivered, Good), ended(Outcome::NotSent, Violet),
                             ended(Outcome::Rejected, Bad), ended(Outcome::Unclear, Warning)}),
            readings.plotOf(linesOfCodes(readings)),
            readings.plotOf({{"Mean", Info, mean, true}, {"Slowest", Warning, readings.samples("slowest"), true}})};
}

} // namespace signalbox::console
