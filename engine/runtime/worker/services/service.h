#pragma once

#include "signalbox/database/database.h"
#include "signalbox/worker/services/commit_witness.h"
#include "signalbox/worker/services/troubles.h"

#include <condition_variable>
#include <mutex>

namespace signalbox {

class StandIns;

/// What the services of one worker share.
struct WorkerContext {
    Database database;
    /// Unique to this run of this worker.
    std::string workerId;
    /// Wakes every service of this worker, after work that may have made some for another.
    std::function<void()> wakeAll;
    /// Publishes why this worker cannot send on some channels: {"channel name": "reason"}.
    std::function<void(Json)> reportProblems;
    std::shared_ptr<Troubles> troubles;
    /// The worker ends once every service is idle.
    bool isDraining = false;
    std::shared_ptr<StandIns> standIns = {};
    std::shared_ptr<CommitWitness> witness = std::make_shared<CommitWitness>();
};

/// One background job of a worker, on a thread of its own. The worker calls `work` again at once after
/// progress, and otherwise sleeps for up to half a second. It logs what `work` throws, and calls it again.
class Service {
public:
    enum class Round {
        Progress,
        /// No progress, but something is in flight or due: a drain goes on.
        Busy,
        Idle,
    };

    virtual ~Service() = default;

    /// What it does, for the log.
    virtual std::string name() const = 0;
    virtual Round work() = 0;
    /// The round of a worker that is stopping: takes nothing new. Called until it returns Idle.
    virtual Round finish() { return Round::Idle; }

    /// Returns early after `wake`, also one that came since the last call.
    virtual void sleep(Duration longest);
    /// May be called from any thread.
    virtual void wake();

private:
    std::mutex m_mutex;
    std::condition_variable m_wakeUp;
    bool m_woken = false;
};

} // namespace signalbox
