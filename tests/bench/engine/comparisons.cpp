#include "tests/bench/engine/comparison.h"
#include "tests/bench/engine/counting_receiver.h"

#include <semaphore>

namespace signalbox::bench {
namespace {

constexpr int latencySamples = 200;
constexpr int pauseMs = 25;

} // namespace

void compareEmits(const Bench& bench) {
    static constexpr int count = 20'000;
    static constexpr int clients = 4;
    const auto own = [](const TestDatabase& database) {
        const Client client(database);
        const double seconds = secondsOf([&] {
            inParallel(count, clients,
                       [&](int n) { client.emit("paid", payment(n), {.dedupeKey = "key-" + std::to_string(n)}); });
        });
        expectCount(database, "events", count);
        return count / seconds;
    };
    compare(bench, {"keyed emits, one per call, 4 clients", 3, own,
                    peersAt(bench, {"graphile-worker", "pg-boss"}, "emit", {{"count", count}, {"clients", clients}})});
}

void compareBatches(const Bench& bench) {
    static constexpr int count = 100'000;
    for (const int clients : {1, 4}) {
        const auto own = [clients](const TestDatabase& database) {
            const double seconds = secondsOf([&] { emitPayments(Client(database), 0, count, clients); });
            expectCount(database, "events", count);
            return count / seconds;
        };
        compare(bench,
                {fmt::format("keyed emits in batches of 1,000, {} at a time", clients), 2, own,
                 peersAt(bench, {"graphile-worker", "pg-boss"}, "batch", {{"count", count}, {"clients", clients}})});
    }
}

void compareDrain(const Bench& bench) {
    static constexpr int count = 100'000;
    const auto own = [](const TestDatabase& database) {
        std::atomic<int> handled = 0;
        Worker worker(database);
        worker.define({.name = "empty", .run = [&](Context&) { ++handled; }});
        database.query("select count(signalbox.invoke_task('empty')) from generate_series(1, $1)", count);
        settle(database);
        const double seconds = secondsOf([&] { worker.drain(); });
        expectCount(database, "executions where state = 'completed'", count);
        if (handled != count)
            throw Error(fmt::format("{} tasks ran, not {}", handled.load(), count));
        return count / seconds;
    };
    compare(bench, {"drain 100,000 empty tasks", 1.5, own,
                    peersAt(bench, {"graphile-worker", "pg-boss"}, "drain", {{"count", count}})});
}

void compareResume(const Bench& bench) {
    static constexpr int count = 5000;
    const auto own = [](const TestDatabase& database) {
        std::atomic<int> finished = 0;
        Worker worker(database);
        defineWaiter(worker, &finished);
        invokeWaiters(database, 0, count);
        worker.drain();
        expectCount(database, "waits", count);
        worker.start();
        settle(database);
        const double seconds = secondsOf([&] {
            emitPayments(Client(database), 0, count);
            waitUntil([&] { return finished == count && database.count("execution_outcomes") == count; });
        });
        expectCount(database, "executions where state = 'completed' and result = input", count);
        return count / seconds;
    };
    compare(bench, {"emit, resume and finish 5,000 waiting executions", 20, own,
                    peersAt(bench, {"dbos"}, "resume", {{"count", count}})});
}

double emitToStart(const TestDatabase& database) {
    std::binary_semaphore started(0);
    std::chrono::steady_clock::time_point startedAt;
    Worker worker(database);
    worker.define({.name = "task", .event = "paid", .run = [&](Context&) {
                       startedAt = std::chrono::steady_clock::now();
                       started.release();
                   }});
    worker.start();
    const Client client{Database(database.url())};
    std::vector<double> samples;
    for (int n = 0; n < latencySamples; ++n) {
        std::this_thread::sleep_for(Duration(pauseMs));
        const auto start = std::chrono::steady_clock::now();
        client.emit("paid", payment(n));
        started.acquire();
        samples.push_back(std::chrono::duration<double, std::milli>(startedAt - start).count());
    }
    return medianOf(samples);
}

void compareLatency(const Bench& bench) {
    compare(bench,
            {"emit to task start when idle", 1, emitToStart,
             peersAt(bench, {"graphile-worker"}, "latency", {{"count", latencySamples}, {"pauseMs", pauseMs}}), true});
}

void compareWebhooks(const Bench& bench) {
    static constexpr int count = 40'000;
    const auto judged = [](const std::function<double(const TestDatabase&, const std::string&)>& send) -> Measure {
        return [send](const TestDatabase& database) {
            const CountingReceiver receiver;
            const double rate = send(database, receiver.url());
            if (receiver.requests() != count || receiver.distinctIds() != count)
                throw Error(fmt::format("the receiver got {} requests with {} ids", receiver.requests(),
                                        receiver.distinctIds()));
            return rate;
        };
    };
    const auto own = [](const TestDatabase& database, const std::string& url) {
        applyDefinitions(database, {"bench", "channels: {hook: {kind: webhook, concurrency: 128, url: '" + url +
                                                 "'}}\nroutes: {all: {event: paid, to: hook}}"});
        emitPayments(Client(database), 0, count);
        settle(database);
        const double seconds = secondsOf([&] { Worker(database).drain(); });
        expectCount(database, "effects where status = 'delivered'", count);
        return count / seconds;
    };
    Comparison comparison{"webhooks to a loopback receiver, 128 at a time", 2, judged(own), {}};
    for (const int concurrency : {24, 128}) {
        comparison.peers.emplace_back(
            fmt::format("graphile-worker at {}", concurrency),
            judged([&bench, concurrency](const TestDatabase& database, const std::string& url) {
                return bench.runPeer(database, "graphile-worker", "webhooks",
                                     {{"count", count}, {"receiver", url}, {"concurrency", concurrency}});
            }));
    }
    compare(bench, comparison);
}

} // namespace signalbox::bench
