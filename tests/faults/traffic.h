#pragma once

#include "signalbox/core/json.h"

#include <array>
#include <chrono>

/// The events of a fault run are numbered, and all about one follows from its number and definitions.yaml.
namespace signalbox::faults {

using Clock = std::chrono::steady_clock;

inline constexpr std::chrono::seconds channelLease{2};
inline constexpr std::chrono::seconds waitTimeout{5};
inline constexpr std::chrono::seconds readingRetention{10};
/// The mix of events repeats after this many. Those past the first nine match no route.
inline constexpr int eventsPerCycle = 25;
/// An emitter is handed this many numbers at a time.
inline constexpr int eventsPerBatch = 100;

enum Destination { Plain, Idempotent, Paid, Late, Inbox, Feed };
inline constexpr std::array<std::string_view, 6> destinationNames{"plain", "idempotent", "paid",
                                                                  "late",  "inbox",      "feed"};

inline bool isOrder(int n) {
    return n % eventsPerCycle == 3;
}
inline bool isInvoice(int n) {
    return n % eventsPerCycle == 4;
}
inline bool isReading(int n) {
    return n % eventsPerCycle == 5;
}
/// Whether the invoice after an order is for that order.
inline bool getsPaid(int order) {
    return order / eventsPerCycle % 8 != 0;
}

inline std::string eventName(int n) {
    return isOrder(n)     ? "order.placed"
           : isInvoice(n) ? "invoice.paid"
           : isReading(n) ? "reading.taken"
                          : "payment.made";
}

inline Json eventPayload(int n) {
    if (isInvoice(n))
        return {{"n", n}, {"order", getsPaid(n - 1) ? n - 1 : -1}};
    // A batch shares its key, so that a key has several events under way whatever the machine's speed.
    return {{"n", n}, {"lot", n % eventsPerCycle}, {"key", n / eventsPerBatch % 40}};
}

inline bool isRouted(int n, Destination destination) {
    return (destination == Plain && (n % eventsPerCycle <= 1 || isReading(n))) ||
           (destination == Idempotent && n % eventsPerCycle == 0) ||
           (destination == Inbox && n % eventsPerCycle == 1) || (destination == Feed && n % eventsPerCycle == 2);
}

} // namespace signalbox::faults
