#pragma once

#include "signalbox/sources/source.h"

namespace signalbox {

/// An authentic request to a source, without its credentials.
struct Arrival {
    std::string source;
    http::Request request;
    /// Its first event's, from which the others' follow. Storing it again therefore changes nothing.
    EventId id = EventId::generate();
    Timestamp receivedAt = std::chrono::floor<Timestamp::duration>(std::chrono::system_clock::now());
    bool wasSpooled = false;
};

/// Emits its events, or else puts it in quarantine, and returns the answer for its sender. `settings` is null if the
/// source is no longer defined. Throws a Refusal if the quarantine is full, and what the database throws.
http::Response storeArrival(const Client& client, const Arrival& arrival, const Json& settings);

} // namespace signalbox
