#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

BOOST_DEFINE_ENUM_CLASS(FindingKind, NotAdopted, NoWorker, Lock, Worker, TableTrigger, ChannelFailing, ChannelPaused,
                        ChannelBlocked, ChannelStalled, ChannelBehind, QueuePaused, QueueStalled, QueueBehind,
                        TaskUnserved, Ambiguous, FailedEffects, Quarantine, RefusedDeliveries, MistypedEvents,
                        FailedExecutions, FailedDispatches, VerifyBroken)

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
};
BOOST_DESCRIBE_STRUCT(FindingRow, (), (id, level, kind, subject, count, since, message))

/// The worst comes first.
struct FindingsQuery {
    using Row = FindingRow;
    static constexpr std::string_view file = "status/findings";
};
BOOST_DESCRIBE_STRUCT(FindingsQuery, (), ())

/// The rows that a queue's depth counts.
Link backlogOf(const std::string& queue);

} // namespace signalbox
