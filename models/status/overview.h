#pragma once

#include "models/common/wording.h"
#include "signalbox/queries/list.h"
#include "signalbox/queries/status.h"

#include <QMap>

namespace signalbox::console {

enum class ChartRange { FiveMinutes, Hour, Day };

/// Evenly spaced points up to `end`, oldest first. Counts are per second.
struct History {
    QDateTime end = {};
    int stepSeconds = 0;
    QMap<Metric, QList<double>> series = {};

    bool operator==(const History&) const = default;
    static History read(Reader& reader, ChartRange range);
};

/// Is everything moving, and what needs me?
struct Verdict {
    Tone tone = Tone::Good;
    /// The most pressing first.
    QStringList points = {};
    /// The rows behind the first point.
    Link review = {};
    /// The first of each that is paused.
    std::optional<ChannelRow> pausedChannel = {};
    std::optional<QueueRow> pausedQueue = {};
};

struct Overview : EngineStatus {
    History history;

    static Overview read(Reader& reader, ChartRange range) {
        return {EngineStatus::read(reader), History::read(reader, range)};
    }

    /// No event has ever come, and nothing is defined.
    bool isUnused() const { return totals.emitted == 0 && !totals.hasDefinitions; }
    /// The queue whose head has waited longest.
    QueueRow slowestQueue() const;
    static bool isBehind(const QueueRow& queue);
    Verdict verdict() const;
};

/// The rows that a queue's depth counts.
Link backlogOf(const QueueRow& queue);

} // namespace signalbox::console
