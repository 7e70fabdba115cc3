#include "signalbox/tasks/job_pool.h"

#include <algorithm>
#include <utility>

namespace signalbox {
namespace {

constexpr int maxPrefetch = 2000;
constexpr std::size_t maxUnrecorded = 4000;
constexpr std::size_t maxUnrecordedBytes = std::size_t{8} << 20;
constexpr double prefetchSeconds = 0.05;

} // namespace

JobPool::JobPool(int threads, Runner runner, std::function<void()> onEnded, std::function<void()> onHungry)
    : m_runner(std::move(runner)), m_onEnded(std::move(onEnded)), m_onHungry(std::move(onHungry)),
      m_running(static_cast<std::size_t>(threads)) {
    for (Turn& turn : m_running)
        m_threads.emplace_back([this, &turn] { serve(turn); });
}

JobPool::~JobPool() {
    {
        const std::lock_guard lock(m_mutex);
        m_closing = true;
    }
    m_jobQueued.notify_all();
    for (std::thread& thread : m_threads)
        thread.join();
}

int JobPool::appetiteLocked() const {
    const auto threads = static_cast<int>(m_running.size());
    const auto prefetch = static_cast<int>(std::min<double>(maxPrefetch, threads * prefetchSeconds / m_secondsPerJob));
    const int room = threads + prefetch - m_runningCount - static_cast<int>(m_queued.size());
    // A few large claims cost less than many small ones.
    return room <= prefetch / 2 || m_passes.ended.size() >= maxUnrecorded ? 0 : room;
}

int JobPool::appetite() {
    const std::lock_guard lock(m_mutex);
    const int room = appetiteLocked();
    // A claimer that has room already needs no telling.
    m_hungerReported = room > 0;
    return room;
}

void JobPool::add(std::vector<Job> jobs) {
    {
        const std::lock_guard lock(m_mutex);
        std::ranges::move(jobs, std::back_inserter(m_queued));
        m_lastAdded = std::chrono::steady_clock::now();
    }
    // Each thread that finds more behind its own job wakes the next.
    m_jobQueued.notify_one();
}

JobKeys JobPool::takeQueued(Duration patience) {
    const std::lock_guard lock(m_mutex);
    JobKeys keys;
    if (m_queued.empty() || std::chrono::steady_clock::now() - m_lastAdded < patience)
        return keys;
    for (const Job& job : std::exchange(m_queued, {}))
        keys.add(job);
    m_secondsPerJob = 1;
    return keys;
}

JobPool::Passes JobPool::takePasses() {
    const std::lock_guard lock(m_mutex);
    if (m_passes.bytes >= maxUnrecordedBytes)
        m_jobQueued.notify_all();
    return std::exchange(m_passes, {});
}

JobKeys JobPool::unrecorded() {
    const std::lock_guard lock(m_mutex);
    JobKeys keys;
    for (const Job& job : m_queued)
        keys.add(job);
    for (const Pass& pass : m_passes.ended)
        keys.add(pass);
    for (const Turn& turn : m_running) {
        if (turn.job)
            keys.add(*turn.job);
    }
    return keys;
}

bool JobPool::isEmpty() {
    const std::lock_guard lock(m_mutex);
    return m_queued.empty() && m_runningCount == 0 && m_passes.ended.empty() && !m_passes.othersEnded;
}

bool JobPool::promisesMorePasses() {
    constexpr std::size_t few = 100;
    const std::lock_guard lock(m_mutex);
    return !m_queued.empty() && m_passes.ended.size() < few;
}

JobKeys JobPool::runningFor(Duration span) {
    const std::lock_guard lock(m_mutex);
    JobKeys keys;
    for (const Turn& turn : m_running) {
        if (turn.job && std::chrono::steady_clock::now() - turn.beganAt >= span)
            keys.add(*turn.job);
    }
    return keys;
}

void JobPool::stop(const ExecutionId& id, const JobKeys& among) {
    const std::int64_t token = among.tokens.at(std::ranges::find(among.ids, id) - among.ids.begin());
    const std::lock_guard lock(m_mutex);
    for (Turn& turn : m_running) {
        if (turn.job && turn.job->id == id && turn.job->token == token)
            turn.isStopped = true;
    }
}

void JobPool::serve(Turn& turn) {
    std::unique_lock lock(m_mutex);
    while (true) {
        m_jobQueued.wait(lock,
                         [this] { return m_closing || (!m_queued.empty() && m_passes.bytes < maxUnrecordedBytes); });
        if (m_closing)
            return;
        const Job job = std::move(m_queued.front());
        m_queued.pop_front();
        turn.job = &job;
        turn.isStopped = false;
        const auto start = turn.beganAt = std::chrono::steady_clock::now();
        ++m_runningCount;
        if (!m_queued.empty())
            m_jobQueued.notify_one();
        lock.unlock();

        std::optional<Pass> pass = m_runner(job, turn.isStopped);
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

        lock.lock();
        turn.job = nullptr;
        --m_runningCount;
        m_secondsPerJob += (took.count() - m_secondsPerJob) / 4;
        const bool firstToReport = m_passes.ended.empty() && !m_passes.othersEnded;
        if (pass) {
            m_passes.bytes += pass->bytes();
            m_passes.ended.push_back(std::move(*pass));
        } else {
            m_passes.othersEnded = true;
        }
        if (firstToReport)
            m_onEnded();
        if (appetiteLocked() > 0 && !std::exchange(m_hungerReported, true))
            m_onHungry();
    }
}

} // namespace signalbox
