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
    /// The samples are the latest.
    struct Group {
        std::int64_t count = 0;
        std::vector<Sample> samples;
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

/// Matches the events since a time against today's routes and triggers and against those of valid new definitions. It
/// only reads, a few thousand events to a statement.
Backtest backtest(const Database& database, const CheckedDefinitions& proposed, Timestamp since, Progress& progress);

} // namespace signalbox
