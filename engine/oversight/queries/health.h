#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

BOOST_DEFINE_ENUM_CLASS(FindingKind, NotAdopted, NoWorker, Lock, Worker, TableTrigger, ChannelFailing, ChannelPaused,
                        ChannelBlocked, ChannelStalled, ChannelBehind, QueuePaused, QueueStalled, QueueBehind,
                        TaskUnserved, Ambiguous, FailedEffects, Quarantine, RefusedDeliveries, MistypedEvents,
                        FailedExecutions, FailedDispatches, VerifyBroken, TaskBehind, HeldExecutions, HeldEffects,
                        ScheduleStuck)

/// One thing that is wrong. `signalbox.findings()` is the judge.
struct FindingRow {
    std::string id;
    Verdict level{};
    FindingKind kind{};
    /// The channel, queue or task, if it is about one.
    std::string subject;
    std::optional<std::int64_t> count;
    std::optional<Timestamp> since;
    std::string message;

    /// Whether its subject is a channel that does not deliver.
    bool isAboutAChannel() const { return kind >= FindingKind::ChannelFailing && kind <= FindingKind::ChannelBehind; }
    /// Whether it sums up problems.
    bool isAboutProblems() const { return kind >= FindingKind::Ambiguous && kind <= FindingKind::FailedExecutions; }
    /// What it counts, or else what waits because of it.
    Link rows() const;
    /// Where the console says most about it.
    Link place() const;
};
BOOST_DESCRIBE_STRUCT(FindingRow, (), (id, level, kind, subject, count, since, message))

/// The worst comes first.
struct FindingsQuery {
    using Row = FindingRow;
    static constexpr std::string_view file = "status/findings";
};
BOOST_DESCRIBE_STRUCT(FindingsQuery, (), ())

/// Leads to the Overview.
struct OverviewPlace {
    static constexpr std::string_view list = "overview";
};
BOOST_DESCRIBE_STRUCT(OverviewPlace, (), ())

BOOST_DEFINE_ENUM_CLASS(WorkKind, Event, Execution, Effect, Tick, Debounce, Fallback, MutedAlert, Alert)

/// A row of the view open_work.
struct OpenWorkRow {
    std::string id;
    WorkKind kind{};
    /// The event's name, the task, the channel or the schedule.
    std::string subject;
    WaitsFor waitsFor{};
    std::int64_t count = 0;
    /// It would go on at once if the engine could let it.
    bool isBacklog = false;
    /// How long the first has waited.
    Duration oldest{};
    /// Of its subject's backlog, as in "grows by 58 a minute". Empty while that is not known.
    std::string trend;

    /// "521 executions".
    std::string amount() const;
    Link place() const;
};
BOOST_DESCRIBE_STRUCT(OpenWorkRow, (), (id, kind, subject, waitsFor, count, isBacklog, oldest, trend))

/// The backlog that has waited longest comes first.
struct OpenWorkQuery {
    using Row = OpenWorkRow;
    static constexpr std::string_view file = "status/open_work";
};
BOOST_DESCRIBE_STRUCT(OpenWorkQuery, (), ())

/// What follows "waits for": "a slot", "an earlier delivery".
std::string inWords(WaitsFor reason);

/// The rows that a queue's depth counts.
Link backlogOf(const std::string& queue);

} // namespace signalbox
