#pragma once

#include "signalbox/oversight/queries/health.h"

/// How the engine stands. All of it comes from rollups, so its cost does not grow with history.
namespace signalbox {

struct ChannelRow {
    std::string name;
    std::string kind;
    FlowState state{};
    std::int64_t pending = 0;
    std::int64_t delivered = 0;
    std::int64_t ambiguous = 0;
    std::int64_t failed = 0;
    std::int64_t discarded = 0;
    std::int64_t duplicateSuppressed = 0;
    bool paused = false;
    /// Empty if it paused itself.
    std::string pausedBy;
    std::string pauseReason;
    std::optional<Timestamp> pausedAt;
    /// When it tries again by itself.
    std::optional<Timestamp> probeAt;
    /// Why no worker can send on it.
    std::string problem;
    /// Of its last attempt, if that went wrong.
    std::string lastError;
    std::optional<Timestamp> oldestPendingAt;
    /// Why its `verify` decides nothing, while that matters.
    std::string brokenVerify;
    /// When the last of its mutes ends.
    std::optional<Timestamp> mutedUntil;

    /// Why it is not active.
    std::string hindrance() const {
        if (paused)
            return (pausedBy.empty() ? "Paused itself: " : "Paused by " + pausedBy + ": ") + pauseReason;
        return state == FlowState::Failing ? lastError : problem;
    }
};
BOOST_DESCRIBE_STRUCT(ChannelRow, (),
                      (name, kind, state, pending, delivered, ambiguous, failed, discarded, duplicateSuppressed, paused,
                       pausedBy, pauseReason, pausedAt, probeAt, problem, lastError, oldestPendingAt, brokenVerify,
                       mutedUntil))

/// Leads to one channel's page.
struct ChannelPlace {
    std::string name;

    static constexpr std::string_view list = "channels";
};
BOOST_DESCRIBE_STRUCT(ChannelPlace, (), (name))

/// The worst comes first.
struct ChannelsQuery {
    using Row = ChannelRow;
    static constexpr std::string_view file = "status/channels";
};
BOOST_DESCRIBE_STRUCT(ChannelsQuery, (), ())

struct QueueRow {
    std::string name;
    bool paused = false;
    std::int64_t depth = 0;
    std::int64_t running = 0;
    /// How long its head has waited.
    std::optional<Duration> oldest;

    FlowState state() const { return paused ? FlowState::Paused : FlowState::Active; }
    /// Whether it holds events, and not executions.
    bool isInternal() const { return name == "internal"; }
};
BOOST_DESCRIBE_STRUCT(QueueRow, (), (name, paused, depth, running, oldest))

struct QueuesQuery {
    using Row = QueueRow;
    static constexpr std::string_view file = "status/queues";
};
BOOST_DESCRIBE_STRUCT(QueuesQuery, (), ())

struct WorkerRow {
    std::string id;
    WorkerState state{};
    std::string host;
    std::string version;
    Timestamp startedAt;
    Timestamp seenAt;
    std::string queues;
    std::optional<std::int64_t> threads;
    /// Of one core.
    std::optional<std::int64_t> cpuPercent;
    /// The executions and the sends that it holds.
    std::int64_t running = 0;
    std::int64_t sending = 0;

    /// "12% CPU, 3 of 8 threads, 5 sends". Empty for one that is lost.
    std::string load() const;
};
BOOST_DESCRIBE_STRUCT(WorkerRow, (),
                      (id, state, host, version, startedAt, seenAt, queues, threads, cpuPercent, running, sending))

/// The living come first, and then those that were lost in the last day.
struct WorkersQuery {
    using Row = WorkerRow;
    static constexpr std::string_view file = "status/workers";
};
BOOST_DESCRIBE_STRUCT(WorkersQuery, (), ())

struct Totals {
    std::int64_t emitted = 0;
    std::int64_t dedupeHits = 0;
    std::int64_t waits = 0;
    std::int64_t completedExecutions = 0;
    std::int64_t failedExecutions = 0;
    std::int64_t cancelledExecutions = 0;
    std::int64_t failedDispatches = 0;
    std::int64_t emittedInTenSeconds = 0;
    bool hasDefinitions = false;
    Timestamp now;
};
BOOST_DESCRIBE_STRUCT(Totals, (),
                      (emitted, dedupeHits, waits, completedExecutions, failedExecutions, cancelledExecutions,
                       failedDispatches, emittedInTenSeconds, hasDefinitions, now))

struct TotalsQuery {
    using Row = Totals;
    static constexpr std::string_view file = "status/totals";
};
BOOST_DESCRIBE_STRUCT(TotalsQuery, (), ())

struct EngineStatus {
    Totals totals;
    std::vector<ChannelRow> channels;
    std::vector<QueueRow> queues;
    std::vector<WorkerRow> workers;
    std::vector<FindingRow> findings;
    std::vector<OpenWorkRow> openWork;

    static EngineStatus read(Reader& reader) {
        return {*readRow(reader, TotalsQuery{}),  readRows(reader, ChannelsQuery{}), readRows(reader, QueuesQuery{}),
                readRows(reader, WorkersQuery{}), readRows(reader, FindingsQuery{}), readRows(reader, OpenWorkQuery{})};
    }

    Verdict verdict() const { return findings.empty() ? Verdict::Ok : findings.front().level; }

    /// Those that are late too.
    std::int64_t livingWorkers() const;

    /// Over all channels.
    std::int64_t sumOf(std::int64_t ChannelRow::*count) const {
        std::int64_t sum = 0;
        for (const ChannelRow& channel : channels)
            sum += channel.*count;
        return sum;
    }
};

/// What a console reads every second.
struct Pulse {
    Timestamp now;
    std::int64_t schemaVersion = 0;
    /// What links know this database by.
    std::string installation;
    std::string serverVersion;
    std::int64_t ambiguous = 0;
    std::int64_t workers = 0;
    /// Those that nobody has acknowledged.
    std::int64_t problems = 0;
    std::int64_t unread = 0;
    std::int64_t quarantined = 0;
    /// It changes whenever a counter does or an operator acts.
    std::string activity;
    bool mayAct = true;
};
BOOST_DESCRIBE_STRUCT(Pulse, (),
                      (now, schemaVersion, installation, serverVersion, ambiguous, workers, problems, unread,
                       quarantined, activity, mayAct))

struct PulseQuery {
    using Row = Pulse;
    static constexpr std::string_view file = "status/pulse";
};
BOOST_DESCRIBE_STRUCT(PulseQuery, (), ())

} // namespace signalbox
