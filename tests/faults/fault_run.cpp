#include "tests/faults/fault_run.h"

#include "signalbox/core/errors.h"
#include "signalbox/definitions/definitions.h"
#include "signalbox/worker/worker.h"
#include "tests/faults/report.h"

#include <iostream>

namespace signalbox::faults {

FaultRun::FaultRun(const RunOptions& options)
    : m_options(options), m_random(options.seed), m_evidence(options.events), m_databaseName(prepareDatabase()),
      m_database(m_server.server().cluster().url(m_databaseName)),
      m_workerLink(m_server.server().cluster().socketFolder() / ".s.PGSQL.5432"),
      m_clientLink(m_server.server().cluster().socketFolder() / ".s.PGSQL.5432"), m_receiver(m_evidence),
      m_workers(options.workerCommand, m_workerLink.url(m_databaseName), m_receiver.url(), options.workerLog,
                m_evidence),
      m_emitters(m_clientLink.url(m_databaseName), m_evidence, options.seed),
      m_operator(m_clientLink.url(m_databaseName), m_evidence, options.seed),
      m_processes(m_clientLink.url(m_databaseName), m_evidence) {}

std::string FaultRun::prepareDatabase() {
    qputenv("FAULT_RUN_TOKEN", "fault-run");
    std::string name = m_server.server().createDatabase();
    const Database database(m_server.server().cluster().url(name));
    applyDefinitions(database, DefinitionsFile::read(SIGNALBOX_SOURCE_DIR "/tests/faults/definitions.yaml"));
    database.connection()->script(m_options.sqlPatch);
    return name;
}

int FaultRun::between(int least, int most) {
    return least + static_cast<int>(m_random() % (most - least + 1));
}

void FaultRun::pause(Duration duration) {
    const auto until = Clock::now() + duration;
    do {
        m_workers.supervise();
        std::this_thread::sleep_until(std::min(until, Clock::now() + Duration(20)));
    } while (Clock::now() < until);
}

int FaultRun::awakeWorker() {
    int slot = between(0, Workers::count - 1);
    for (; !m_workers.isAwake(slot); pause(Duration(5)))
        slot = (slot + 1) % Workers::count;
    return slot;
}

std::vector<FaultRun::Fault> FaultRun::faults() {
    using test::Answer;
    const auto mood = [this](const Answer& answer) {
        return [this, answer](const std::string&) { m_receiver.answerNext(answer, between(1, 7)); };
    };
    return {
        {"SIGKILL of a worker", 6, [this](const std::string& name) { m_workers.kill(awakeWorker(), name); }},
        {"SIGKILL of a worker while the receiver holds its request", 4,
         [this](const std::string& name) {
             const int slot = awakeWorker();
             m_receiver.holdRequestOf(slot);
             m_workers.kill(slot, name);
         }},
        {"SIGSTOP of a worker past its lease", 3,
         [this](const std::string& name) {
             // Now and then past the lease on its executions as well.
             const Duration lease = ++m_freezes % 15 == 0 ? WorkerOptions().lease : channelLease;
             m_workers.freeze(awakeWorker(), lease + Duration(between(500, 1500)), name);
         }},
        {"SIGTERM of a worker", 2, [this](const std::string& name) { m_workers.terminate(awakeWorker(), name); }},
        {"SIGKILL of an emitter", 2, [this](const std::string&) { m_emitters.killOne(); }},
        {"terminated backends", 5,
         [this](const std::string&) {
             m_database.query("select pg_terminate_backend(pid) from (select pid from pg_stat_activity"
                              " where datname = current_database() and pid <> pg_backend_pid()"
                              " order by state = 'active' desc limit $1) chosen",
                              between(1, 20));
         }},
        {"connection cut at COMMIT", 6,
         [this](const std::string&) {
             (between(0, 2) == 0 ? m_clientLink : m_workerLink).cutNextCommit(between(0, 3) != 0);
         }},
        {"immediate shutdown of PostgreSQL", 1,
         [this](const std::string&) {
             m_server.shutDownImmediately();
             m_server.revive();
         }},
        {"full disk", 1,
         [this](const std::string&) {
             m_server.setDiskFull(true);
             pause(Duration(between(200, 800)));
             m_server.setDiskFull(false);
             m_server.revive();
         }},
        {"receiver hangs up", 4, mood(Answer::hangUp())},
        {"receiver stalls", 2, mood(Answer::stall())},
        {"receiver answers 500", 1, mood({500})},
        {"receiver answers 429", 2, mood({429})},
        {"receiver answers 400", 1, mood({400})},
    };
}

std::int64_t FaultRun::unfinishedWork(bool withExecutions) {
    return m_database
        .query("select (select coalesce(sum(size), 0) from signalbox.internal_queue)"
               "     + (select sum(pending) from signalbox.channel_status)"
               "     + case when $1 then (select count(*) from signalbox.jobs) + (select count(*) from signalbox.waits)"
               "            else 0 end",
               withExecutions)
        .value()
        .integer();
}

bool FaultRun::waitForAtMost(std::int64_t enough, const std::function<std::int64_t()>& remaining) {
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (auto fellAt = Clock::now(); Clock::now() - fellAt < std::chrono::minutes(2); pause(Duration(50))) {
        try {
            const std::int64_t now = remaining();
            if (now <= enough)
                return true;
            fellAt = now < least ? Clock::now() : fellAt;
            least = std::min(least, now);
        } catch (const DatabaseUnavailable&) {
            m_server.revive();
        }
    }
    return false;
}

Violations FaultRun::run() {
    const auto start = Clock::now();
    const std::vector<Fault> kinds = faults();
    std::vector<const Fault*> round;
    std::map<std::string, int> injected;
    const int eventsPerFault = m_options.events / m_options.faults;
    bool moving = true;
    for (int number = 1; number <= m_options.faults && moving; ++number) {
        if (round.empty()) {
            for (const Fault& kind : kinds)
                round.insert(round.end(), kind.share, &kind);
            std::ranges::shuffle(round, m_random);
        }
        // Each fault meets fresh traffic, and the traffic does not run away from the workers.
        const int allowed = static_cast<int>(std::int64_t{m_options.events} * number / m_options.faults);
        m_emitters.allow(allowed);
        pause(Duration(between(20, 250)));
        try {
            round.back()->inject(round.back()->name);
            ++injected[round.back()->name];
        } catch (const DatabaseUnavailable&) {
            m_server.revive(); // A full disk has brought it down after all.
        }
        round.pop_back();
        if (number % std::max(m_options.faults / 6, 1) == 0)
            m_operator.requestMaintenance();
        moving = waitForAtMost(eventsPerFault, [&] { return allowed - m_emitters.acknowledged(); }) &&
                 waitForAtMost(3 * eventsPerFault + 500, [&] { return unfinishedWork(false); });
        if (number % 50 == 0)
            std::clog << number << " faults, " << m_emitters.acknowledged() << " events" << std::endl;
    }

    moving = moving && waitForAtMost(0, [&] { return m_options.events - m_emitters.acknowledged(); });
    m_operator.standBack();
    m_processes.stopPosting();
    // Twice, since the operator may turn what is undecided into work in between.
    moving = moving && waitForAtMost(0, [&] {
                 return unfinishedWork(m_options.waitsForExecutions) + Processes::undecided(m_database) +
                        unfinishedWork(m_options.waitsForExecutions);
             });
    waitForAtMost(0, [&] { return m_operator.noteAmbiguous(), 0; });

    // Crashes put autovacuum off, and on old statistics the judges' queries are quadratic.
    m_database.query("analyze");
    Violations violations = judge(m_database, m_evidence);
    m_processes.judge(m_database, m_options.waitsForExecutions && moving, violations);
    if (!moving)
        violations["all work comes to an end"].push_back(std::to_string(unfinishedWork(true)) + " items are stuck");
    m_evidence.count("connections really cut", m_workerLink.cuts() + m_clientLink.cuts());
    m_evidence.count("writes refused for lack of space", m_server.logged("No space left on device"));
    m_evidence.count("deadlocks", m_server.logged("deadlock detected"));
    m_evidence.count("seconds", static_cast<int>((Clock::now() - start) / std::chrono::seconds(1)));
    printReport(m_database, m_evidence, injected);
    return violations;
}

} // namespace signalbox::faults
