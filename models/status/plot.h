#pragma once

#include "models/common/wording.h"
#include "signalbox/oversight/queries/history.h"

#include <QDateTime>
#include <QMap>

namespace signalbox::console {

enum class ChartRange { FiveMinutes, Hour, Day, Week, Month };
/// How far back it reaches.
std::chrono::seconds lengthOf(ChartRange range);

/// Lines of evenly spaced points up to `end`, oldest first.
struct Plot {
    enum class Colour { Info, Good, Warning, Bad, Violet, Muted };
    struct Line {
        QString title;
        Colour colour = Colour::Info;
        /// None where nothing is known.
        QList<std::optional<double>> values = {};
        /// In milliseconds.
        bool isSpan = false;
        bool operator==(const Line&) const = default;
    };

    QDateTime end = {};
    int stepSeconds = 0;
    qsizetype points = 0;
    QList<Line> lines = {};
    /// Applies and incidents.
    std::vector<MarkRow> marks = {};

    bool operator==(const Plot&) const = default;
    QDateTime startOf(qsizetype point) const { return end.addSecs((point - points) * stepSeconds); }
};

/// The Overview's charts.
struct TrafficPlots {
    Plot traffic;
    Plot backlog;

    static TrafficPlots read(Reader& reader, ChartRange range);
    /// A line of `traffic`, per second.
    QList<double> rateOf(Metric metric) const;
};

/// The charts of one channel's attempts.
struct ChannelPlots {
    Plot outcomes;
    Plot codes;
    Plot latency;

    static ChannelPlots read(Reader& reader, const std::string& channel, ChartRange range);
};

/// The charts of one task's executions.
struct TaskPlots {
    Plot runs;
    Plot backlog;

    static TaskPlots read(Reader& reader, const std::string& task, ChartRange range);
};

} // namespace signalbox::console
