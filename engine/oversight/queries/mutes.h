#pragma once

#include "signalbox/oversight/queries/query.h"
#include "signalbox/oversight/queries/words.h"

namespace signalbox {

struct MuteRow {
    std::int64_t id = 0;
    std::string channel;
    /// A name or a pattern. Empty for all.
    std::string event;
    JsonText filter;
    Timestamp endsAt;
    std::string mutedBy;
    std::string note;

    /// "everything", or such as `disk.full with host "db1"`.
    std::string covers() const {
        const std::string conditions = words::filter(filter.parsed());
        return event.empty() ? "everything" : event + (conditions.empty() ? "" : " with " + conditions);
    }
};
BOOST_DESCRIBE_STRUCT(MuteRow, (), (id, channel, event, filter, endsAt, mutedBy, note))

/// Those that hold now.
struct MutesQuery {
    std::optional<std::string> channel = {};

    using Row = MuteRow;
    static constexpr std::string_view file = "status/mutes";
};
BOOST_DESCRIBE_STRUCT(MutesQuery, (), (channel))

} // namespace signalbox
