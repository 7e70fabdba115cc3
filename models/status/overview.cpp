#include "models/status/overview.h"

#include "signalbox/queries/effects.h"
#include "signalbox/queries/events.h"
#include "signalbox/queries/executions.h"

namespace signalbox::console {

History History::read(Reader& reader, ChartRange range) {
    const HistoryQuery query = range == ChartRange::Day    ? HistoryQuery{.bucket = 300, .step = 900, .points = 97}
                               : range == ChartRange::Hour ? HistoryQuery{.bucket = 5, .step = 30, .points = 121}
                                                           : HistoryQuery{.bucket = 5, .step = 5, .points = 61};
    History history{.stepSeconds = query.step};
    for (const auto& metric : enumerators<Metric>())
        history.series.insert(metric.first, QList<double>(query.points, 0));
    for (const HistoryRow& row : readRows(reader, query)) {
        history.end = toQDateTime(row.ends);
        const bool isSample = row.metric == Metric::Backlog || row.metric == Metric::LagMs;
        if (row.metric)
            history.series[*row.metric][query.points - 1 - row.step] =
                static_cast<double>(row.value) / (isSample ? 1 : query.step);
    }
    return history;
}

QueueRow Overview::slowestQueue() const {
    return queues.empty() ? QueueRow() : *std::ranges::max_element(queues, {}, &QueueRow::oldest);
}

bool Overview::isBehind(const QueueRow& queue) {
    return queue.oldest > std::chrono::seconds(30);
}

Link backlogOf(const QueueRow& queue) {
    if (queue.isInternal())
        return EventFilter{.status = {EventOutcome::Queued}};
    return ExecutionFilter{.queue = queue.name, .status = {ExecutionState::Ready}};
}

Verdict Overview::verdict() const {
    Verdict verdict;
    const auto raise = [&verdict](Tone tone, const std::string& point, const Link& review) {
        verdict.tone = std::max(verdict.tone, tone);
        verdict.points.append(toQString(point));
        if (verdict.points.size() == 1)
            verdict.review = review;
    };

    if (workers.empty())
        raise(Tone::Bad, "No worker is running, so nothing moves", {});
    for (const TroubleRow& trouble : troubles)
        raise(Tone::Bad, words::shortened(asSentence(trouble.message).chopped(1).toStdString(), 200), {});
    if (const auto count = sumOf(&ChannelRow::ambiguous); count > 0)
        raise(Tone::Warning, words::count(count, "delivery needs", "deliveries need") + " a decision",
              EffectFilter{.status = {EffectStatus::Ambiguous}});
    for (const ChannelRow& channel : channels) {
        const std::string name = words::shortened(channel.name, 60);
        const EffectFilter pending{.channel = channel.name, .status = {EffectStatus::Pending}};
        if (channel.state == FlowState::Paused) {
            const std::string how = channel.pausedBy.empty() ? " paused itself" : " is paused";
            raise(Tone::Warning, name + how + " with " + words::count(channel.pending) + " pending", pending);
            verdict.pausedChannel = verdict.pausedChannel.value_or(channel);
        } else if (channel.state == FlowState::Blocked) {
            raise(Tone::Bad, name + " cannot send: " + words::shortened(channel.problem, 120), pending);
        }
    }
    for (const QueueRow& queue : queues) {
        const std::string name = "The queue " + words::shortened(queue.name, 60);
        if (queue.paused) {
            raise(Tone::Warning, name + " is paused", backlogOf(queue));
            verdict.pausedQueue = verdict.pausedQueue.value_or(queue);
        } else if (isBehind(queue)) {
            raise(Tone::Warning, name + " is " + words::span(*queue.oldest) + " behind", backlogOf(queue));
        }
    }
    if (totals.failedDispatches > 0)
        raise(Tone::Bad, words::count(totals.failedDispatches, "event") + " could not be dispatched",
              EventFilter{.status = {EventOutcome::DispatchFailed}});

    // Failures stay on record for a month, so they are mentioned but raise no alarm.
    if (verdict.points.isEmpty())
        verdict.points.append("Everything is moving");
    const auto mention = [&verdict](qint64 count, const QString& point, const Link& review) {
        if (count == 0)
            return;
        verdict.points.append(point);
        if (verdict.tone == Tone::Good && !verdict.review)
            verdict.review = review;
    };
    const qint64 deliveries = sumOf(&ChannelRow::failed);
    mention(deliveries, countOf(deliveries, "failed delivery", "failed deliveries"),
            EffectFilter{.status = {EffectStatus::Failed}});
    mention(totals.failedExecutions, countOf(totals.failedExecutions, "failed execution"),
            ExecutionFilter{.status = {ExecutionState::Failed}});
    return verdict;
}

} // namespace signalbox::console
