#pragma once

#include "tests/faults/commit_cutter.h"
#include "tests/faults/emitters.h"
#include "tests/faults/judge.h"
#include "tests/faults/moody_receiver.h"
#include "tests/faults/operator.h"
#include "tests/faults/processes.h"
#include "tests/faults/workers.h"
#include "tests/support/frail_server.h"

namespace signalbox::faults {

struct RunOptions {
    unsigned seed = 1;
    int events = 0;
    int faults = 0;
    QStringList workerCommand;
    /// SQL to run after the migration, which is how a function is swapped for its mutant.
    std::string sqlPatch;
    QString workerLog;
    /// A killed worker's executions take half a minute to go to another, which catching a mutant need not wait for.
    bool waitsForExecutions = true;
};

/// One database and everyone who uses it. The seed fixes the faults and their order; the timing is the machine's.
class FaultRun {
public:
    explicit FaultRun(const RunOptions& options);

    /// Injects the faults while the events go in, lets all come to rest, prints the report, and returns the verdict.
    Violations run();

private:
    struct Fault {
        std::string name;
        /// How many of each round of faults are of this kind.
        int share;
        std::function<void(const std::string& name)> inject;
    };
    std::string prepareDatabase();
    std::vector<Fault> faults();
    int between(int least, int most);
    int awakeWorker();
    void pause(Duration duration);
    /// Returns false if `remaining` has stopped falling, short of `enough`.
    bool waitForAtMost(std::int64_t enough, const std::function<std::int64_t()>& remaining);
    std::int64_t unfinishedWork(bool withExecutions);

    RunOptions m_options;
    std::mt19937 m_random;
    int m_freezes = 0;
    Evidence m_evidence;
    test::FrailServer m_server;
    std::string m_databaseName;
    Database m_database;
    CommitCutter m_workerLink;
    CommitCutter m_clientLink;
    MoodyReceiver m_receiver;
    Workers m_workers;
    Emitters m_emitters;
    Operator m_operator;
    Processes m_processes;
};

} // namespace signalbox::faults
