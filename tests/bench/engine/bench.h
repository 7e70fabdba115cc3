#pragma once

#include "signalbox/signalbox.h"
#include "tests/support/test_database.h"

#include <fmt/core.h>

namespace signalbox::bench {

using test::TestDatabase;

/// The server and the settings of one benchmark run.
struct Bench {
    test::TestServer& server;
    int runs = 3;
    int steadyMinutes = 10;
    int manyWaits = 1'000'000;
    int eventsPerDay = 50'000;
    bool withPeers = true;
    bool showsProfile = false;

    /// Runs `measure` on a new database, `runs` times, and returns the median.
    double median(const std::function<double(const TestDatabase&)>& measure) const;
    /// The same for several, which take turns, so that a slow minute of the machine falls on all of them.
    std::vector<double> medians(const std::vector<std::function<double(const TestDatabase&)>>& measures) const;
    /// Once.
    double onNewDatabase(const std::function<double(const TestDatabase&)>& measure) const;
    /// What tests/bench/peers/<peer>.js prints for a workload.
    double runPeer(const TestDatabase& database, const std::string& peer, const std::string& workload,
                   Json settings) const;
};

double medianOf(std::vector<double> samples);
double secondsOf(const std::function<void()>& action);
/// Vacuums, analyses and checkpoints, so that the set-up's debts are not paid in the measured time.
void settle(const Database& database);
/// Throws unless `select count(*) from signalbox.<rest>` gives `expected`.
void expectCount(const TestDatabase& database, const std::string& rest, int expected);
/// Calls `action` with 0 … count - 1 from `threads` threads.
void inParallel(int count, int threads, const std::function<void(int)>& action);

void waitUntil(const std::function<bool()>& condition);
/// From the counters, which are cheap enough to be asked while a measurement runs.
int completedExecutions(const TestDatabase& database);

/// The workflow of the example file, without its routes. The events in `withAbout` get two keys of `about`.
void defineOrders(const Database& database, const std::vector<std::string>& withAbout = {});
/// The median milliseconds from an emit to the start of its task, with nothing else to do.
double emitToStart(const TestDatabase& database);

Json payment(int n);
/// Emits payments number `from` up to `to` as the event "paid", keyed, 1,000 a call.
void emitPayments(const Client& client, int from, int to, int clients = 1);
/// Defines "paid" and the task "waiter", which waits for the payment that its input numbers.
void defineWaiter(Worker& worker, std::atomic<int>* finished = nullptr);
/// Invokes "waiter" for the numbers `from` up to `to`.
void invokeWaiters(const Database& database, int from, int to);

void compareEmits(const Bench& bench);
void compareBatches(const Bench& bench);
void compareDrain(const Bench& bench);
void compareResume(const Bench& bench);
void compareWorkflow(const Bench& bench);
void measureCosts(const Bench& bench);
void measureStatus(const Bench& bench);
void measureIdleChannels(const Bench& bench);
void compareLatency(const Bench& bench);
void compareWebhooks(const Bench& bench);
void measureMatch(const Bench& bench);
void measureScaling(const Bench& bench);
void measureFootprint(const Bench& bench);
void measureReconciling(const Bench& bench);
void measureBacktest(const Bench& bench);
void measureWorkflowBacktest(const Bench& bench);
void measureTracing(const Bench& bench);
void measureSleepers(const Bench& bench);
void measureDebounce(const Bench& bench);
void measureOrder(const Bench& bench);
void measureConcurrency(const Bench& bench);
void measureLoops(const Bench& bench);
void measureHttpIntake(const Bench& bench);
void compareOrdersOverHttp(const Bench& bench);
void compareCalls(const Bench& bench);
void measureSteps(const Bench& bench);
void measureRoundTrips(const Bench& bench);
void measureApply(const Bench& bench);
void measureWaitFilters(const Bench& bench);
void measureStorage(const Bench& bench);
void measureLongHaul(const Bench& bench);
void measureSteadyLoad(const Bench& bench);

} // namespace signalbox::bench
