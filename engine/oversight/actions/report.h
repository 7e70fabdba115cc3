#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

/// What an action did, or would do.
struct Report {
    struct Line {
        std::int64_t count = 0;
        std::string text = {};
        Link rows = {};
        /// For programs: what the count is of, such as {"outcome": "queued", "target": "billing"}.
        Json key = {};
    };

    std::string summary = {};
    Tone tone = Tone::Good;
    std::vector<Line> lines = {};
    /// What was passed over or refused, and why.
    std::vector<std::string> remarks = {};

    /// Of an action on rows: how many it changed, and how many it reached but no longer applied to.
    std::int64_t changed = 0;
    std::int64_t passedOver = 0;
    /// It was stopped, or failed part of the way.
    bool unfinished = false;

    /// A plain success needs no more than a passing message.
    bool needsReading() const { return tone != Tone::Good || !lines.empty() || !remarks.empty(); }
};

} // namespace signalbox
