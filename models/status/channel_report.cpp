#include "models/status/channel_report.h"

#include "signalbox/oversight/queries/effects.h"

#include <algorithm>

namespace signalbox::console {

ChannelReport ChannelReport::read(Reader& reader, const std::string& name, ChartRange range) {
    ChannelReport report;
    report.all = readRows(reader, ChannelsQuery{});
    if (report.all.empty())
        return report;
    const auto named = std::ranges::find(report.all, name, &ChannelRow::name);
    const ChannelRow& channel = report.channel.emplace(named == report.all.end() ? report.all.front() : *named);
    report.problems = ListQuery<ProblemFilter>{{.channel = channel.name}}.read(reader, {}).rows;
    report.mutes = readRows(reader, MutesQuery{channel.name});
    report.plots = ChannelPlots::read(reader, channel.name, range);
    if (channel.pending > 0) {
        for (const OpenWorkRow& work : readRows(reader, OpenWorkQuery{})) {
            if (work.kind == WorkKind::Effect && work.subject == channel.name && work.isBacklog)
                report.trend = toQString(work.trend);
        }
        const EffectFilter pending{.channel = channel.name, .status = {EffectStatus::Pending}};
        for (const EffectRow& oldest :
             ListQuery<EffectFilter>{pending, Order::Ascending}.read(reader, {.limit = 1}).rows)
            report.oldestPending = oldest.effectKey;
    }
    return report;
}

QString ChannelReport::headline(const Clock& clock) const {
    const QString why = asSentence(words::shortened(channel->hindrance(), 300));
    const auto at = [&clock](std::optional<Timestamp> time) { return clock.brief(toQDateTime(time)); };
    const QString verify = channel->brokenVerify.empty()
                               ? QString()
                               : " Its verify is broken: " + shortened(toQString(channel->brokenVerify), 200) + '.';
    switch (channel->state) {
    case FlowState::Paused:
        return why + " Since " + at(channel->pausedAt) +
               (channel->probeAt ? ". It looks again at " + at(channel->probeAt) + ", and goes on by itself."
                                 : ". Nothing is sent until it is resumed.") +
               verify;
    case FlowState::Failing:
        return "Failing: its recent attempts all went wrong. The last: " +
               shortened(toQString(channel->lastError), 300) + '.' + verify;
    case FlowState::Blocked:
        return "Blocked: no worker can send on it. " + why + verify;
    case FlowState::Stalled:
        return "Stalled: deliveries are due, and no worker has tried one for a minute." + verify;
    case FlowState::Removed:
        return "This channel has been removed. Its history stays.";
    case FlowState::Active:
        break;
    }
    const bool awaits = std::ranges::any_of(problems, [](const ProblemRow& row) { return !row.acknowledgedAt; });
    return "This " + toQString(channel->kind) + " channel is active" +
           (awaits ? ", and has " + countOf(std::ssize(problems), "problem") + '.' : ".") + verify;
}

QString ChannelReport::mutesInWords(const Clock& clock) const {
    if (mutes.empty())
        return {};
    const MuteRow& latest = mutes.back();
    return "Muted by " + toQString(latest.mutedBy) + " for another " +
           formatSpan(clock.now().msecsTo(toQDateTime(latest.endsAt))) + ", which discards " +
           toQString(words::shortened(latest.covers(), 120) + ": " + words::shortened(latest.note, 120)) + '.' +
           (mutes.size() > 1 ? " It has " + countOf(std::ssize(mutes) - 1, "other mute") + '.' : "");
}

Tone ChannelReport::tone() const {
    if (channel->paused && channel->pausedBy.empty())
        return Tone::Bad;
    const bool awaits = std::ranges::any_of(problems, [](const ProblemRow& row) { return !row.acknowledgedAt; });
    return std::max(toneOf(channel->state), awaits ? Tone::Warning : Tone::Neutral);
}

} // namespace signalbox::console
