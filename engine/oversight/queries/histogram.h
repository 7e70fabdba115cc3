#pragma once

#include "signalbox/oversight/queries/events.h"

namespace signalbox {

/// When the events that match came, as far back as they have been counted.
struct Histogram {
    struct Bin {
        Timestamp at;
        std::int64_t count = 0;
    };

    /// Narrow ones, in no order.
    std::vector<Bin> bins = {};
    std::int64_t total = 0;
    /// Of the last event that was looked at.
    std::optional<Timestamp> oldest = {};
    Reach reach = {.more = true};

    /// Goes on through the next 50,000 events. Inside a snapshot.
    void countMore(Reader& reader, const ListQuery<EventFilter>& query);
    /// The counts in so many equal parts of a time.
    std::vector<std::int64_t> over(Timestamp from, Timestamp to, int parts) const;
};

} // namespace signalbox
