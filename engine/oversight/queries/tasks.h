#pragma once

#include "signalbox/oversight/queries/health.h"

/// How a workflow or a C++ task is doing.
namespace signalbox {

/// Leads to one task's page.
struct TaskPlace {
    std::string name;

    static constexpr std::string_view list = "workflows";
};
BOOST_DESCRIBE_STRUCT(TaskPlace, (), (name))

struct TaskRow {
    std::string name;
    Origin origin{};
    std::string queue;
    std::optional<std::int64_t> concurrencyLimit;
    std::string concurrencyBy;
    /// That which brought today's version of a workflow.
    std::optional<std::int64_t> revision;
    std::int64_t live = 0;
    /// For a slot, or for its rate_limit.
    std::int64_t inLine = 0;
    /// Those in line, and those that wait for a worker or a person.
    std::int64_t backlog = 0;
    std::optional<Timestamp> oldestAt;
    /// As in `OpenWorkRow`.
    std::string trend;
    /// In the period, and only of the task that is counted.
    std::int64_t started = 0;
    std::int64_t completed = 0;
    std::int64_t failed = 0;
    std::int64_t cancelled = 0;
};
BOOST_DESCRIBE_STRUCT(TaskRow, (),
                      (name, origin, queue, concurrencyLimit, concurrencyBy, revision, live, inLine, backlog, oldestAt,
                       trend, started, completed, failed, cancelled))

struct TasksQuery {
    std::optional<std::string> counted = {};
    Timestamp since = {};
    /// In seconds.
    int bucket = 5;

    using Row = TaskRow;
    static constexpr std::string_view file = "status/tasks";
};
BOOST_DESCRIBE_STRUCT(TasksQuery, (), (counted, since, bucket))

struct StepFigures {
    std::string name;
    /// As call, and the channel. Both are empty for a step that today's workflow does not have.
    std::string kind;
    std::string target;
    bool inLoop = false;
    bool inParallel = false;
    bool onFailure = false;
    bool isConditional = false;
    /// The executions that stand at it, and what most of them wait for, as their rows say it.
    std::int64_t live = 0;
    std::string waitsFor;
    std::int64_t finished = 0;
    /// Attempts that failed.
    std::int64_t failures = 0;
    std::optional<Duration> median;
    std::optional<Duration> p95;
    /// In the seven days before the period's first.
    std::optional<Duration> medianBefore;
    std::optional<Duration> p95Before;

    /// Its p95 is more than twice last week's, and by a time that matters.
    bool hasSlowed() const;
    bool operator==(const StepFigures&) const = default;
};
BOOST_DESCRIBE_STRUCT(StepFigures, (),
                      (name, kind, target, inLoop, inParallel, onFailure, isConditional, live, waitsFor, finished,
                       failures, median, p95, medianBefore, p95Before))

struct TaskStepsQuery {
    std::string task;
    Timestamp since = {};
    int bucket = 60;

    using Row = StepFigures;
    static constexpr std::string_view file = "status/task_steps";
};
BOOST_DESCRIBE_STRUCT(TaskStepsQuery, (), (task, since, bucket))

/// The line behind one concurrency key.
struct LineRow {
    /// The key. It is empty where all executions share one.
    std::string name;
    std::int64_t inLine = 0;
    std::int64_t holding = 0;
    ExecutionId first;
    Timestamp oldestAt;
};
BOOST_DESCRIBE_STRUCT(LineRow, (), (name, inLine, holding, first, oldestAt))

struct TaskLinesQuery {
    std::string task;

    using Row = LineRow;
    static constexpr std::string_view file = "status/task_lines";
};
BOOST_DESCRIBE_STRUCT(TaskLinesQuery, (), (task))

/// What `signalboxctl stats` prints, and a task's page shows.
struct TaskStats {
    /// All that there are, by name.
    std::vector<TaskRow> all;
    /// None if there is none of that name.
    std::optional<TaskRow> task;
    std::vector<StepFigures> steps;
    std::vector<LineRow> lines;

    /// The period begins with the bucket in which `since` lies.
    static TaskStats read(Reader& reader, const std::string& name, Timestamp since, Timestamp now);
    /// The live executions that have not reached a step.
    std::int64_t atTheStart() const;
};

} // namespace signalbox
