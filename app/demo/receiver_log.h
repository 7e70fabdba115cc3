#pragma once

#include "signalbox/oversight/traces/traces.h"

/// The log that the demo's receivers keep. It is theirs alone: the engine never reads or writes it.
namespace signalbox::console {

BOOST_DEFINE_ENUM_CLASS(Handling, Answered, HungUp, Stalled, Refused)
Tone toneOf(Handling handling);

struct ReceivedRow {
    std::int64_t id = 0;
    Timestamp at;
    std::string channel;
    std::string messageId;
    Handling handling{};
    /// How many requests had its message id.
    std::optional<std::int64_t> times;
    std::string body;
};
BOOST_DESCRIBE_STRUCT(ReceivedRow, (), (id, at, channel, messageId, handling, times, body))

struct ReceivedFilter {
    std::optional<std::string> message = {};
    std::optional<std::string> text = {};

    using Row = ReceivedRow;
    static constexpr std::string_view list = "received";
    static const std::string_view sql;
    static constexpr Order order = Order::Descending;
    bool scans() const { return false; }
};
BOOST_DESCRIBE_STRUCT(ReceivedFilter, (), (message, text))

void prepareReceiverLog(const Database& database);
void logRequest(const Database& database, const ReceivedRow& request);

Trace traceOf(const TraceSource& source, const ReceivedRow& row);
/// How often the receiver got an effect. Nothing for a channel that has no id to count by.
std::optional<Testimony> receiverTestimony(Reader& reader, const EffectFacts& effect);

} // namespace signalbox::console
