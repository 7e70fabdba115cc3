#pragma once

#include "signalbox/oversight/queries/query.h"
#include "signalbox/oversight/queries/statuses.h"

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
    /// Of an ambiguous one: an error that its receiver answered.
    std::optional<std::int64_t> errorCode;
    /// Of a member of a digest, which is looked for only by its value.
    std::optional<std::int64_t> digestId;
};
BOOST_DESCRIBE_STRUCT(CandidateRow, (), (id, effectKey, deliveryId, firstAt, lastAt, value, errorCode, digestId))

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

struct StatusCodesRow {
    JsonText statusCodes;
};
BOOST_DESCRIBE_STRUCT(StatusCodesRow, (), (statusCodes))

struct StatusCodesQuery {
    std::string channel = {};

    using Row = StatusCodesRow;
    static constexpr std::string_view file = "evidence/status_codes";
};
BOOST_DESCRIBE_STRUCT(StatusCodesQuery, (), (channel))

/// An effect that a log may name, and what the log has said of it.
struct Candidate : CandidateRow {
    enum class Doubt : std::uint8_t { None, CutShort, NoValue, SharedValue, PartOfDigest };

    /// What its lines come to, from the weakest evidence of arrival to the strongest.
    enum class Logged : std::uint8_t { Nowhere, AsFailed, Unclearly, WithoutStatus, AsArrived };

    EffectStatus status{};
    Logged logged = Logged::Nowhere;
    bool hasFailedLine = false;
    /// Why the log cannot tell.
    Doubt doubt = Doubt::None;
    /// How many lines name it, how many of those may show an arrival, and the last of them.
    std::int32_t times = 0;
    std::int32_t arrivals = 0;
    std::uint32_t source = 0;
    std::int64_t line = 0;
    /// The one that counts most, or its part around the match. Not kept for a delivered one that is named once.
    std::string text = {};
    std::uint32_t textSource = 0;
    std::int64_t textLine = 0;
    /// The next one that is looked up under the same text.
    Candidate* sibling = nullptr;
};

/// A deque, as they are pointed to and a vector would grow to twice their size.
using Candidates = std::deque<Candidate>;

} // namespace signalbox
