#include "signalbox/tasks/task_services.h"

#include "signalbox/tasks/execution_run.h"
#include "signalbox/tasks/job_pool.h"

#include <utility>

namespace signalbox {
namespace {

class JobClaimer : public Service {
public:
    JobClaimer(const WorkerContext& context, const JobOptions& options, TaskRegistry& registry, Service& recorder)
        : m_context(context), m_options(options), m_taskNames(registry.names()), m_client(context.database),
          m_pool(
              options.concurrency,
              [this, &registry](const Job& job) {
                  return ExecutionRun(m_client, job, m_stopping).run([&]() -> const Task& {
                      return registry.taskFor(job);
                  });
              },
              [&recorder] { recorder.wake(); }, [this] { wake(); }) {}

    JobPool& pool() { return m_pool; }
    bool hasStopped() const { return m_stopping; }

    Round work() override {
        release(m_pool.takeQueued(std::chrono::seconds(1)));
        const int appetite = m_pool.appetite();
        if (appetite == 0)
            return Round::Busy;
        const auto queues = m_options.queues.empty() ? std::nullopt : std::optional(m_options.queues);
        const Result claim =
            m_context.database.query("select * from signalbox.claim_jobs($1, $2, $3, $4, $5)", m_context.workerId,
                                     queues, m_taskNames, appetite, m_options.lease);
        std::vector<Job> jobs;
        jobs.reserve(static_cast<std::size_t>(claim.size()));
        for (int row = 0; row < claim.size(); ++row)
            jobs.push_back({claim[row]["execution_id"].id<ExecutionId>(), claim[row]["token"].integer(), claim, row});
        if (jobs.empty())
            return Round::Idle;
        m_pool.add(std::move(jobs));
        return Round::Progress;
    }

    Round finish() override {
        const JobKeys unstarted = m_pool.takeQueued(Duration::zero());
        m_stopping = true;
        release(unstarted);
        return Round::Idle;
    }

private:
    void release(const JobKeys& keys) const {
        if (!keys.ids.empty())
            m_context.database.query("select signalbox.release_jobs($1, $2, false)", keys.ids, keys.tokens);
    }

    WorkerContext m_context;
    JobOptions m_options;
    std::vector<std::string> m_taskNames;
    Client m_client;
    std::atomic<bool> m_stopping = false;
    JobPool m_pool;
};

class JobRecorder : public Service {
public:
    JobRecorder(WorkerContext context, Duration lease) : m_context(std::move(context)), m_lease(lease) {}

    void serve(JobClaimer& claimer) { m_claimer = &claimer; }

    Round work() override {
        JobPool& pool = m_claimer->pool();
        renewLeases(pool);
        // They are kept until the database has them.
        if (m_unrecorded.results.empty())
            m_unrecorded = pool.takeCompletions();
        if (m_unrecorded.results.empty() && !m_unrecorded.othersEnded)
            return pool.isEmpty() ? Round::Idle : Round::Busy;

        if (!m_unrecorded.results.empty())
            m_context.database.query("select signalbox.complete_jobs($1, $2, $3)", m_unrecorded.keys.ids,
                                     m_unrecorded.keys.tokens, m_unrecorded.results);
        if (std::exchange(m_unrecorded, {}).othersEnded)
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
    void renewLeases(JobPool& pool) {
        const auto now = std::chrono::steady_clock::now();
        if (now - m_lastRenewal < m_lease / 3)
            return;
        if (const JobKeys held = pool.unfinished(); !held.ids.empty())
            m_context.database.query("select signalbox.renew_jobs($1, $2, $3)", held.ids, held.tokens, m_lease);
        m_lastRenewal = now;
    }

    WorkerContext m_context;
    Duration m_lease;
    JobClaimer* m_claimer = nullptr;
    JobPool::Completions m_unrecorded;
    std::chrono::steady_clock::time_point m_lastRenewal;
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
