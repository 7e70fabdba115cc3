#pragma once

#include "signalbox/tasks/job.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace signalbox {

/// The threads that run jobs, and the account of every job that the worker holds: queued, running or ended.
class JobPool {
public:
    /// Returns what is left to be recorded, if anything.
    using Runner = std::function<std::optional<Pass>(const Job&, const std::atomic<bool>& isStopped)>;

    struct Passes {
        std::vector<Pass> ended;
        std::size_t bytes = 0;
        /// Whether any job ended another way. Such a job has recorded that itself.
        bool othersEnded = false;
    };

    /// `onEnded` is called after a job, and `onHungry` when there is room for more.
    JobPool(int threads, Runner runner, std::function<void()> onEnded, std::function<void()> onHungry);
    ~JobPool();

    /// How many jobs to claim now. Beyond one per thread, that is what the threads get through in 50 ms.
    int appetite();
    void add(std::vector<Job> jobs);
    /// Removes the queued jobs if they have waited for `patience`, so that another worker can have them.
    JobKeys takeQueued(Duration patience);
    Passes takePasses();
    /// Those queued, running or ended.
    JobKeys unrecorded();
    bool isEmpty();
    /// Whether few have ended, and more are queued that will.
    bool promisesMorePasses();
    /// Those that have been running for so long.
    JobKeys runningFor(Duration span);
    /// Tells the code of one of those to stop, if it still runs.
    void stop(const ExecutionId& id, const JobKeys& among);

private:
    struct Turn {
        const Job* job = nullptr;
        std::chrono::steady_clock::time_point beganAt;
        std::atomic<bool> isStopped = false;
    };

    void serve(Turn& turn);
    int appetiteLocked() const;

    Runner m_runner;
    std::function<void()> m_onEnded;
    std::function<void()> m_onHungry;

    std::mutex m_mutex;
    std::condition_variable m_jobQueued;
    std::deque<Job> m_queued;
    /// One for each thread.
    std::vector<Turn> m_running;
    int m_runningCount = 0;
    Passes m_passes;
    double m_secondsPerJob = 1;
    std::chrono::steady_clock::time_point m_lastAdded;
    bool m_hungerReported = false;
    bool m_closing = false;
    std::vector<std::thread> m_threads;
};

} // namespace signalbox
