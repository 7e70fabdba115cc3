#pragma once

#include "models/common/clock.h"
#include "models/status/plot.h"
#include "signalbox/oversight/queries/tasks.h"

namespace signalbox::console {

/// What one task's page shows.
struct TaskReport : TaskStats {
    /// Those about any task, the worst first.
    std::vector<FindingRow> findings;
    TaskPlots plots;

    /// Of the worst task if there is none with this name. `all` has the worst first.
    static TaskReport read(Reader& reader, const std::string& name, ChartRange range, Timestamp now);

    /// The worst finding about a task, or null.
    const FindingRow* findingAbout(const std::string& name) const;
    /// How it stands and why, in a sentence or two.
    QString headline(const Clock& clock) const;
    Tone tone() const;
};

} // namespace signalbox::console
