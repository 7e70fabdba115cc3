#pragma once

#include "signalbox/core/reflection.h"
#include "signalbox/definitions/checked_definitions.h"
#include "signalbox/oversight/queries/progress.h"

#include <map>

namespace signalbox {

/// What other definitions would have made of stored events.
struct Backtest {
    struct Sample {
        EventId id;
        std::string name;
        Timestamp emittedAt;
        /// Its message, or what is wrong.
        std::string text;
    };
    struct ExecutionSample {
        ExecutionId id;
        Timestamp createdAt;
        std::string text;
    };

    /// Of events or of executions. The samples are the latest.
    struct Group {
        static constexpr std::int64_t mostSamples = 3;

        std::int64_t count = 0;
        std::vector<Sample> samples;
        std::vector<ExecutionSample> executions;
    };

    /// The executions in which one step of a workflow would go another way.
    struct Step {
        Group added;
        Group removed;
        Group changed;
        Group failing;
    };
    /// The events that go to one channel, or start one workflow.
    struct Target {
        Group added;
        Group removed;
        Group unchanged;
        /// Those of the added and unchanged ones that a new template could not be filled in from.
        Group unfilled;
        /// A digest or a throttle would make fewer sends of them.
        bool isShaped = false;
        /// Of a workflow whose steps change: the stored executions that it was run on, those that would go as they do
        /// today, and those that could not be followed to their end.
        std::int64_t executions = 0;
        std::int64_t executionsUnchanged = 0;
        Group unjudged;
        std::map<std::string, Step> steps;

        bool differs() const { return added.count + removed.count + unfilled.count > 0; }
    };

    Timestamp since;
    Timestamp until;
    std::int64_t events = 0;
    /// Then `since` is as far back as it came.
    bool stopped = false;
    std::map<std::string, Target> channels;
    std::map<std::string, Target> workflows;
    /// By event name: those that its new schema would refuse.
    std::map<std::string, Group> refused;

    Json asJson() const;
};
BOOST_DESCRIBE_STRUCT(Backtest::Sample, (), (id, name, emittedAt, text))
BOOST_DESCRIBE_STRUCT(Backtest::ExecutionSample, (), (id, createdAt, text))

/// Matches the events since a time against today's routes and triggers and against those of valid new definitions,
/// and runs changed workflows over their stored executions. It
/// only reads, a few thousand events to a statement.
Backtest backtest(const Database& database, const CheckedDefinitions& proposed, Timestamp since, Progress& progress);

} // namespace signalbox
