#pragma once

#include "signalbox/oversight/queries/health.h"

namespace signalbox {

/// A finding that began, one that still holds, or one that ended; a worker's coming or going; something that the engine
/// did by itself; an apply; or an operator's action.
BOOST_DEFINE_ENUM_CLASS(Happening, Began, Open, Ended, Worker, Engine, Apply, Action)

struct TimelineRow {
    std::string id;
    Timestamp at;
    Happening kind{};
    /// Of a finding, and of a worker that is late or lost.
    std::optional<Verdict> level;
    /// Empty unless a person did it.
    std::string who;
    std::string what;
    std::string note;
    std::optional<FindingKind> finding;
    std::string subject;
    std::optional<std::int64_t> auditId;

    /// A word for its kind and level.
    Status status() const;
    /// Who did what, and why.
    std::string sentence() const;
    Link place() const;
};
BOOST_DESCRIBE_STRUCT(TimelineRow, (), (id, at, kind, level, who, what, note, finding, subject, auditId))

/// The latest comes first. A finding that still holds is there however long ago it began.
struct TimelineQuery {
    Timestamp since = {};
    std::optional<Timestamp> until = {};
    int limit = 2000;

    using Row = TimelineRow;
    static constexpr std::string_view file = "status/timeline";
};
BOOST_DESCRIBE_STRUCT(TimelineQuery, (), (since, until, limit))

/// For handing over a shift: what is still open, and then all in its order. `timeText` writes a time.
std::string timelineAsMarkdown(const std::string& title, const std::vector<TimelineRow>& rows,
                               const std::function<std::string(Timestamp)>& timeText);

} // namespace signalbox
