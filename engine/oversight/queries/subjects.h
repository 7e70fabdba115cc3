#pragma once

#include "signalbox/oversight/queries/list.h"

namespace signalbox {

/// What events are about, such as order 4711. As a link it leads to the story.
struct Subject {
    std::string kind = {};
    std::string value = {};

    static constexpr std::string_view list = "story";
    std::string text() const { return kind + ' ' + value; }
    bool operator==(const Subject&) const = default;
};
BOOST_DESCRIBE_STRUCT(Subject, (), (kind, value))

struct SubjectsQuery {
    std::vector<EventId> events = {};
    std::optional<ExecutionId> execution = {};

    using Row = Subject;
    static constexpr std::string_view file = "traces/subjects";
};
BOOST_DESCRIBE_STRUCT(SubjectsQuery, (), (events, execution))

struct SubjectKindRow {
    std::string kind;
    bool isFound = false;
};
BOOST_DESCRIBE_STRUCT(SubjectKindRow, (), (kind, isFound))

struct SubjectKindsQuery {
    std::string value = {};

    using Row = SubjectKindRow;
    static constexpr std::string_view file = "status/subject_kinds";
};
BOOST_DESCRIBE_STRUCT(SubjectKindsQuery, (), (value))

struct OriginRow {
    JsonText payload;
    JsonText metadata;
};
BOOST_DESCRIBE_STRUCT(OriginRow, (), (payload, metadata))

struct OriginQuery {
    std::optional<EventId> event = {};
    std::optional<ExecutionId> execution = {};

    using Row = OriginRow;
    static constexpr std::string_view file = "traces/origin";
};
BOOST_DESCRIBE_STRUCT(OriginQuery, (), (event, execution))

struct StoryIds {
    bool isCut = false;
    std::vector<EventId> events;
    std::vector<ExecutionId> executions;
    std::vector<std::int64_t> effects;
};
BOOST_DESCRIBE_STRUCT(StoryIds, (), (isCut, events, executions, effects))

struct StoryQuery {
    std::string kind = {};
    std::string value = {};
    std::int64_t limit = 200;

    using Row = StoryIds;
    static constexpr std::string_view file = "traces/story";
};
BOOST_DESCRIBE_STRUCT(StoryQuery, (), (kind, value, limit))

BOOST_DEFINE_ENUM_CLASS(MomentKind, Repeat, DifferingRepeat, Replay, Resumption, Timeout, Retry)

/// `name` is that of the event, of the step, or of who retried. `detail` is who replayed, what resumed, or the note.
struct MomentRow {
    MomentKind kind = {};
    Timestamp at;
    std::string name;
    std::string detail;
    std::optional<EventId> eventId;
    std::optional<ExecutionId> executionId;
};
BOOST_DESCRIBE_STRUCT(MomentRow, (), (kind, at, name, detail, eventId, executionId))

struct MomentsQuery {
    std::vector<EventId> events = {};
    std::vector<ExecutionId> executions = {};

    using Row = MomentRow;
    static constexpr std::string_view file = "traces/story_moments";
};
BOOST_DESCRIBE_STRUCT(MomentsQuery, (), (events, executions))

} // namespace signalbox
