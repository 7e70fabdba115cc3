#pragma once

#include "models/status/plot.h"
#include "signalbox/oversight/queries/status.h"

namespace signalbox::console {

struct Overview : EngineStatus {
    TrafficPlots plots;

    static Overview read(Reader& reader, ChartRange range) {
        return {EngineStatus::read(reader), TrafficPlots::read(reader, range)};
    }

    /// No event has ever come, and nothing is defined.
    bool isUnused() const { return totals.emitted == 0 && !totals.hasDefinitions; }
    /// The part of the backlog that has waited longest. Null if there is none.
    const OpenWorkRow* slowest() const;
    /// The verdict in a sentence, and its colour.
    QString headline() const;
    Tone tone() const;
};

} // namespace signalbox::console
