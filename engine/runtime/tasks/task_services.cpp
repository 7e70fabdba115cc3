#include "signalbox/tasks/task_services.h"

#include "signalbox/tasks/execution_run.h"
#include "signalbox/tasks/job_pool.h"
#include "signalbox/worker/services/scan_pacer.h"
#include "signalbox/worker/services/shrinking_batches.h"

namespace signalbox {
namespace {

class JobClaimer : public Service {
public:
    JobClaimer(const WorkerContext& context, const JobOptions& options, TaskRegistry& registry, Service& recorder)
        : m_context(context), m_options(options),
          m_taskNames(registry.names()), m_shared{Client(context.database.share(options.connections)),
                                                  *context.troubles},
          m_pool(
              options.concurrency,
              [this, &registry](const Job& job, const std::atomic<bool>& isStopped) {
                  return ExecutionRun(m_shared, job, isStopped).run([&]() -> const Task& {
                      return registry.taskFor(job, m_shared.client.database());
                  });
              },
              [&recorder] { recorder.wake(); }, [this] { wake(); }) {}

    std::string name() const override { return "claiming executions"; }
    JobPool& pool() { return m_pool; }
    bool hasStopped() const { return m_shared.stopping; }

    Round work() override {
        release(m_pool.takeQueued(std::chrono::seconds(1)));
        const int appetite = m_pool.appetite();
        if (appetite == 0) {
            followUpNowAndThen();
            return Round::Busy;
        }
        const auto queues = m_options.queues.empty() ? std::nullopt : std::optional(m_options.queues);
        const auto startedAt = ScanPacer::Clock::now();
        const bool fromStart =
            (m_scans.isDue(startedAt) && m_scans.startsOver(m_lastClaimed >= backlogClaim, startedAt)) || !m_scanFrom;
        const Result claim = m_batch.run([&](int limit) {
            return m_context.database.query(
                "select * from signalbox.claim_jobs($1, $2, $3, $4, $5, $6, coalesce($7::timestamptz, '-infinity'))",
                m_context.workerId, queues, m_taskNames, std::min(appetite, limit), m_options.lease,
                m_suspect.expired(), fromStart ? std::nullopt : m_scanFrom);
        });
        m_lastClaimed = std::max(claim.size() - 1, 0);
        if (!claim.empty())
            m_scanFrom = claim[m_lastClaimed]["next_from"].timestamp();
        if (fromStart)
            m_scans.scanned(startedAt, m_lastClaimed);
        std::vector<Job> jobs;
        jobs.reserve(static_cast<std::size_t>(m_lastClaimed));
        for (int row = 0; row < m_lastClaimed; ++row) {
            jobs.push_back({{claim[row]["execution_id"].id<ExecutionId>(), claim[row]["token"].integer()}, claim, row});
            if (claim[row]["lost_leases"].integer() >= 2)
                m_suspect = jobs.back().suspicion = std::make_shared<bool>();
        }
        // Only a scan from the start shows that nothing is left.
        if (jobs.empty())
            return !fromStart && m_scans.isDue() ? Round::Progress : Round::Idle;
        m_pool.add(std::move(jobs));
        return Round::Progress;
    }

    Round finish() override {
        const JobKeys unstarted = m_pool.takeQueued(Duration::zero());
        m_shared.stopping = true;
        release(unstarted);
        return Round::Idle;
    }

private:
    /// A claim of so many is taken for part of a backlog.
    static constexpr int backlogClaim = 256;

    /// A claim does this too, but a cancel must not wait until a thread is free.
    void followUpNowAndThen() {
        if (const auto now = std::chrono::steady_clock::now(); now - m_followedUpAt > std::chrono::milliseconds(250)) {
            m_followedUpAt = now;
            m_context.database.query("select signalbox.follow_up_executions()");
        }
    }

    void release(const JobKeys& keys) const {
        if (!keys.ids.empty())
            m_context.database.query("select signalbox.release_jobs($1, $2, false)", keys.ids, keys.tokens);
    }

    WorkerContext m_context;
    JobOptions m_options;
    std::vector<std::string> m_taskNames;
    BatchSize m_batch{4000};
    ScanPacer m_scans{m_context.isDraining};
    std::optional<Timestamp> m_scanFrom;
    int m_lastClaimed = 0;
    std::chrono::steady_clock::time_point m_followedUpAt;
    std::weak_ptr<void> m_suspect;
    ExecutionRun::Shared m_shared;
    JobPool m_pool;
};

/// Records passes in batches, and renews the leases of all that the worker holds.
class JobRecorder : public Service {
public:
    JobRecorder(WorkerContext context, Duration lease) : m_context(std::move(context)), m_lease(lease) {}

    void serve(JobClaimer& claimer) { m_claimer = &claimer; }
    std::string name() const override { return "recording executions"; }

    Round work() override {
        JobPool& pool = m_claimer->pool();
        renewLeases(pool);
        stopCancelled(pool);
        for (int waits = 0; waits < 10 && pool.promisesMorePasses(); ++waits)
            std::this_thread::sleep_for(Duration(1));
        // They are kept until the database has them.
        if (m_unrecorded.ended.empty())
            m_unrecorded = pool.takePasses();
        if (!m_putOff.empty() && std::chrono::steady_clock::now() >= m_retryAt)
            std::ranges::move(std::exchange(m_putOff, {}), std::back_inserter(m_unrecorded.ended));
        if (m_unrecorded.ended.empty() && !m_unrecorded.othersEnded)
            return pool.isEmpty() && (m_putOff.empty() || m_claimer->hasStopped()) ? Round::Idle : Round::Busy;

        const auto firstWithActions = std::stable_partition(m_unrecorded.ended.begin(), m_unrecorded.ended.end(),
                                                            [](const Pass& pass) { return pass.actions.empty(); });
        inShrinkingBatches<Pass>(
            {m_unrecorded.ended.begin(), firstWithActions}, [this](auto batch) { complete(batch); },
            [this](const Pass& culprit, const Error& error) { failAlone(culprit, error); });
        record({firstWithActions, m_unrecorded.ended.end()});
        const bool leadsToMore = firstWithActions != m_unrecorded.ended.end() || m_unrecorded.othersEnded;
        m_unrecorded = {};
        if (m_putOff.empty())
            m_putOffSince.reset();
        if (leadsToMore)
            m_context.wakeAll();
        else
            m_claimer->wake();
        return Round::Progress;
    }

    Round finish() override {
        const bool nothingMoreComes = m_claimer->hasStopped();
        const Round round = work();
        return round == Round::Idle && !nothingMoreComes ? Round::Busy : round;
    }

    void sleep(Duration longest) override { Service::sleep(std::min(longest, m_lease / 6)); }

private:
    static JobKeys keysOf(std::span<const Pass> batch) {
        JobKeys keys;
        for (const Pass& pass : batch)
            keys.add(pass);
        return keys;
    }

    void complete(std::span<const Pass> batch) {
        const JobKeys keys = keysOf(batch);
        std::vector<std::optional<std::string>> results;
        std::ranges::transform(batch, std::back_inserter(results), &Pass::result);
        putOffHeld(batch, m_context.database.query("select signalbox.complete_jobs($1, $2, $3)", keys.ids, keys.tokens,
                                                   results));
    }

    /// What the database refuses is halved until the culprit is among a few, which then take their steps one by one.
    void record(std::span<const Pass> batch) {
        constexpr std::size_t few = 32;
        if (batch.empty())
            return;
        const JobKeys keys = keysOf(batch);
        std::string actions;
        for (const Pass& pass : batch)
            actions.append(actions.empty() ? "[" : ",").append(pass.actions);
        try {
            return putOffHeld(batch, m_context.database.query("select signalbox.record_passes($1, $2, $3)", keys.ids,
                                                              keys.tokens, actions += ']'));
        } catch (const DatabaseUnavailable&) {
            throw;
        } catch (const Error& refusal) {
            // Each half would wait for that lock again.
            if (batch.size() <= few || isLockConflict(refusal)) {
                m_context.database.query("select signalbox.release_jobs($1, $2, true, true)", keys.ids, keys.tokens);
                return;
            }
        }
        record(batch.first(batch.size() / 2));
        record(batch.subspan(batch.size() / 2));
    }

    void putOffHeld(std::span<const Pass> batch, const Result& heldIds) {
        for (const Row held : heldIds) {
            for (const Pass& pass : batch) {
                if (pass.id.text() == held[0].view())
                    putOff(pass, "it waits for a lock" + m_context.troubles->lockHolders());
            }
        }
    }

    void failAlone(const Pass& culprit, const Error& error) {
        // That would be no fault of the result.
        if (isTimeout(error))
            return putOff(culprit, error.what());
        const std::string reason = std::string("the task's result cannot be stored: ") + error.what();
        m_context.troubles->warn("result refused", "execution " + culprit.id.text() + " failed: " + reason);
        try {
            m_context.database.query("select signalbox.fail_job($1, $2, null, $3, null)", culprit.id, culprit.token,
                                     reason);
        } catch (const Conflict&) {
            // It is no longer this worker's.
        } catch (const DatabaseError& refusal) {
            putOff(culprit, refusal.what());
        }
    }

    void putOff(const Pass& pass, const std::string& why) {
        // Another worker's claim may hold the row for a moment, which is no trouble.
        const auto now = std::chrono::steady_clock::now();
        if (!m_putOffSince)
            m_putOffSince = now;
        const bool isLasting = now - *m_putOffSince >= std::chrono::seconds(1);
        if (isLasting)
            m_context.troubles->warn("pass put off", "execution " + pass.id.text() + " is not recorded yet: " + why);
        if (m_putOff.empty())
            m_retryAt = now + Duration(isLasting ? 1000 : 10);
        if (std::ranges::none_of(m_putOff,
                                 [&](const Pass& other) { return other.id == pass.id && other.token == pass.token; }))
            m_putOff.push_back(pass);
    }

    /// Code that runs for long hears of a cancel through `stopRequested`.
    void stopCancelled(JobPool& pool) {
        constexpr Duration interval{250};
        if (const auto now = std::chrono::steady_clock::now(); now - m_askedAt >= interval) {
            m_askedAt = now;
            const JobKeys running = pool.runningFor(interval);
            if (running.ids.empty())
                return;
            for (const Row row :
                 m_context.database.query("select signalbox.stopped_jobs($1, $2)", running.ids, running.tokens))
                pool.stop(row[0].id<ExecutionId>(), running);
        }
    }

    void renewLeases(JobPool& pool) {
        const auto now = std::chrono::steady_clock::now();
        if (now - m_lastRenewal < m_lease / 3)
            return;
        JobKeys held = pool.unrecorded();
        for (const auto* passes : {&m_unrecorded.ended, &m_putOff}) {
            for (const Pass& pass : *passes)
                held.add(pass);
        }
        if (!held.ids.empty())
            m_context.database.query("select signalbox.renew_jobs($1, $2, $3)", held.ids, held.tokens, m_lease);
        m_lastRenewal = now;
    }

    WorkerContext m_context;
    Duration m_lease;
    JobClaimer* m_claimer = nullptr;
    JobPool::Passes m_unrecorded;
    std::vector<Pass> m_putOff;
    std::optional<std::chrono::steady_clock::time_point> m_putOffSince;
    std::chrono::steady_clock::time_point m_retryAt;
    std::chrono::steady_clock::time_point m_lastRenewal;
    std::chrono::steady_clock::time_point m_askedAt;
};

} // namespace

std::vector<std::unique_ptr<Service>> makeTaskServices(const WorkerContext& context, const JobOptions& options,
                                                       TaskRegistry& registry) {
    auto recorder = std::make_unique<JobRecorder>(context, options.lease);
    auto claimer = std::make_unique<JobClaimer>(context, options, registry, *recorder);
    recorder->serve(*claimer);
    // The claimer owns the threads that wake the recorder, so it comes first and is destroyed first.
    std::vector<std::unique_ptr<Service>> services;
    services.push_back(std::move(claimer));
    services.push_back(std::move(recorder));
    return services;
}

} // namespace signalbox
