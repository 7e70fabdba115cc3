#pragma once

#include "signalbox/database/database.h"

namespace signalbox {

class StandIns;
struct EventDefinition;
struct Task;

struct WorkerOptions {
    /// The queues whose executions this worker runs. Empty: all.
    std::vector<std::string> queues = {};
    /// How many executions may run at once.
    int concurrency = 8;
    /// How long after a worker's death its executions go to another. It is renewed while they run.
    Duration lease = std::chrono::seconds(30);
    /// Whether this worker sends effects.
    bool deliver = true;
    /// The most connections that it uses. One listens, and all but three of them are open to executions.
    int connections = 6;
    /// Whether `run` waits, in place of throwing, while the database is away at the start or has another schema
    /// version.
    bool outlastsItsDatabase = false;
    /// Set by `Rehearsal`: what answers in place of the receivers.
    std::shared_ptr<StandIns> standIns = {};
};

/// Dispatches events, runs tasks and workflows, sends effects and does maintenance, on threads of its own.
/// Any number of workers share one database. One that loses the database waits for it to come back.
class Worker {
public:
    explicit Worker(Database database, WorkerOptions options = {});
    /// Stops it.
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// These write the definition to the database at once, and throw InvalidInput if it is wrong.
    /// Define an event before the tasks that filter on it, and all of them before `start`.
    void define(const EventDefinition& event);
    void define(Task task);

    /// Throws if the database cannot be reached or has another schema version.
    void start();
    /// Takes nothing new, finishes the steps and sends under way, and returns. A statement that hangs is cut off.
    /// It can be started again.
    void stop();
    /// Works until nothing is due, or until `requestStop`. Then it stops.
    void drain();
    /// Works until SIGINT, SIGTERM or `requestStop`. Then it stops.
    void run();
    /// Ends `run` or `drain`. Safe from any thread and from a signal handler.
    void requestStop();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace signalbox
