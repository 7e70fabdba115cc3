#pragma once

#include "signalbox/core/time.h"
#include "tests/faults/traffic.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

namespace signalbox::faults {

/// What the outside world saw of one event at one destination.
struct Sighting {
    int arrivals = 0;
    /// How often the operator chose to resend, counting calls whose reply was lost.
    int resends = 0;
    bool discarded = false;
    bool idChanged = false;
    std::size_t idHash = 0;
    /// For `Processes`: which of all arrivals its first was, and how many events it carried.
    int firstPlace = 0;
    std::int64_t members = 0;
};

struct Acknowledgement {
    std::string eventId;
    /// A redelivery was answered with another id.
    bool idChanged = false;
    /// From the first try of its batch to the first, and the last, time that the batch was through.
    Duration firstAfter{};
    Duration lastAfter{};
};

struct Disturbance {
    std::string fault;
    Timestamp at;
};

struct Ambiguity {
    std::string effectKey;
    Timestamp sentAt;
    std::string reason;

    bool operator<(const Ambiguity& other) const {
        return std::tie(effectKey, sentAt) < std::tie(other.effectKey, other.sentAt);
    }
};

/// All that the judge knows without asking the ledger. Hold `mutex` while the run lasts.
struct Evidence {
    explicit Evidence(int events) : acknowledgements(events), sightings(events) {}

    std::mutex mutex;
    /// By event number.
    std::vector<Acknowledgement> acknowledgements;
    std::vector<std::array<Sighting, destinationNames.size()>> sightings;
    /// What `Processes` sends, by webhook-id.
    std::map<std::string, Sighting> bySendId;
    int arrivals = 0;
    /// Processes that died of their own accord, and errors that no fault explains.
    std::vector<std::string> mishaps;

    /// For the report.
    std::map<std::string, int> tally;
    std::multimap<std::int64_t, Disturbance> disturbancesByProcess;
    std::set<Ambiguity> ambiguities;

    void count(const std::string& what, int times = 1) {
        const std::lock_guard lock(mutex);
        tally[what] += times;
    }
    void noteMishap(const std::string& what) {
        const std::lock_guard lock(mutex);
        mishaps.push_back(what);
    }
};

inline Destination destinationNamed(std::string_view name) {
    return static_cast<Destination>(std::ranges::find(destinationNames, name) - destinationNames.begin());
}

} // namespace signalbox::faults
