#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

struct ExecutionRow {
    ExecutionId id;
    std::string task;
    ExecutionState state{};
    /// Where it stands or has failed.
    std::string step;
    std::optional<WaitsFor> waitsFor;
    /// Of the definitions, that brought the version of the workflow which it runs.
    std::optional<std::int64_t> revision;
    std::string queue;
    std::optional<EventId> eventId;
    Timestamp createdAt;
    std::optional<Timestamp> finishedAt;
    /// It is not completed, and its workflow has changed since it started.
    bool outdated = false;
    std::string error;
    /// Only its beginning, unless the row is whole.
    JsonText input;
    JsonText result;
    std::string about;
    JsonText fields;
};
BOOST_DESCRIBE_STRUCT(ExecutionRow, (),
                      (id, task, state, step, waitsFor, revision, queue, eventId, createdAt, finishedAt, outdated,
                       error, input, result, about, fields))

struct ExecutionFilter {
    std::optional<ExecutionId> execution = {};
    std::optional<EventId> event = {};
    std::optional<ProblemId> problem = {};
    /// Of the event that started it.
    std::optional<std::string> name = {};
    std::optional<std::string> task = {};
    std::optional<std::string> queue = {};
    std::vector<ExecutionState> status = {};
    /// Without the numbers of its rounds.
    std::optional<std::string> step = {};
    std::optional<WaitsFor> waitsFor = {};
    std::optional<std::int64_t> revision = {};
    /// In its error, dedupe key or input.
    std::optional<std::string> text = {};
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};
    std::optional<std::string> where = {};
    std::vector<std::string> columns = {};

    using Row = ExecutionRow;
    static constexpr std::string_view list = "executions", file = "lists/executions";
    static constexpr Order order = Order::Descending;
    static constexpr auto statusOfRow = &Row::state;
    bool scans() const {
        return where || name || task || queue || step || waitsFor || revision || text || since || until;
    }
};
BOOST_DESCRIBE_STRUCT(ExecutionFilter, (),
                      (execution, event, problem, name, task, queue, status, step, waitsFor, revision, text, since,
                       until, where, columns))

/// Nowhere if there is no execution.
inline Link linkTo(const std::optional<ExecutionId>& execution) {
    return execution ? Link::toRow(ExecutionFilter{.execution = execution}) : Link();
}

struct WaitRow {
    std::int64_t id = 0;
    ExecutionId executionId;
    std::string task;
    std::string step;
    std::string eventName;
    /// Only if the row is whole. `summary` has it in short.
    JsonText filter;
    std::string summary;
    WaitState state{};
    Timestamp createdAt;
    Timestamp deadline;
    std::string about;
    JsonText fields;
};
BOOST_DESCRIBE_STRUCT(WaitRow, (),
                      (id, executionId, task, step, eventName, filter, summary, state, createdAt, deadline, about,
                       fields))

struct WaitFilter {
    std::optional<ExecutionId> execution = {};
    /// Of the awaited event.
    std::optional<std::string> name = {};
    std::optional<std::string> task = {};
    /// In its filter.
    std::optional<std::string> text = {};
    std::optional<Timestamp> since = {};
    std::optional<Timestamp> until = {};
    std::optional<std::string> where = {};
    std::vector<std::string> columns = {};

    using Row = WaitRow;
    static constexpr std::string_view list = "waits", file = "lists/waits";
    static constexpr Order order = Order::Ascending;
    bool scans() const { return where || name || task || text || since || until; }
};
BOOST_DESCRIBE_STRUCT(WaitFilter, (), (execution, name, task, text, since, until, where, columns))

} // namespace signalbox
