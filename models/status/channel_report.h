#pragma once

#include "models/common/clock.h"
#include "models/status/plot.h"
#include "signalbox/oversight/queries/mutes.h"
#include "signalbox/oversight/queries/problems.h"
#include "signalbox/oversight/queries/status.h"

namespace signalbox::console {

/// What one channel's page shows.
struct ChannelReport {
    /// The worst first.
    std::vector<ChannelRow> all;
    /// None if there is no channel at all.
    std::optional<ChannelRow> channel;
    /// Its effect key.
    std::string oldestPending;
    /// Of its backlog, as in "grows by 58 a minute". Empty while that is not known.
    QString trend;
    std::vector<ProblemRow> problems;
    std::vector<MuteRow> mutes;
    ChannelPlots plots;

    /// Of the worst channel if there is none with this name.
    static ChannelReport read(Reader& reader, const std::string& name, ChartRange range);

    /// How it stands and why, in a sentence or two.
    QString headline(const Clock& clock) const;
    Tone tone() const;
    /// Empty without a mute.
    QString mutesInWords(const Clock& clock) const;
};

} // namespace signalbox::console
