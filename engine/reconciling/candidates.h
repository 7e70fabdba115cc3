#pragma once

#include "signalbox/queries/query.h"
#include "signalbox/queries/statuses.h"

#include <deque>
#include <limits>

namespace signalbox {

struct CandidateRow {
    std::int64_t id = 0;
    std::string effectKey;
    std::string deliveryId;
    /// When the attempts began that may have delivered it.
    Timestamp firstAt;
    Timestamp lastAt;
    /// What its payload has at the path that the log is matched by.
    std::string value;
};
BOOST_DESCRIBE_STRUCT(CandidateRow, (), (id, effectKey, deliveryId, firstAt, lastAt, value))

struct CandidatesQuery {
    std::string channel = {};
    EffectStatus status{};
    std::optional<std::string> by = {};
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};
    std::int64_t before = std::numeric_limits<std::int64_t>::max();

    using Row = CandidateRow;
    static constexpr std::string_view file = "evidence/candidates";
};
BOOST_DESCRIBE_STRUCT(CandidatesQuery, (), (channel, status, by, since, until, before))

/// An effect that a log may name, and what the log has said of it.
struct Candidate : CandidateRow {
    enum class Doubt : std::uint8_t { None, CutShort, NoValue, SharedValue };

    EffectStatus status{};
    /// Why the log cannot tell.
    Doubt doubt = Doubt::None;
    /// How many lines name it, and the last of them.
    std::int32_t times = 0;
    std::uint32_t source = 0;
    std::int64_t line = 0;
    /// One of them, or its part around the match. Not kept for a delivered one that is named once.
    std::string text = {};
    std::uint32_t textSource = 0;
    std::int64_t textLine = 0;
    /// The next one that is looked up under the same text.
    Candidate* sibling = nullptr;
};

/// A deque, as they are pointed to and a vector would grow to twice their size.
using Candidates = std::deque<Candidate>;

} // namespace signalbox
