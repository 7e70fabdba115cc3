#include "signalbox/channels/standard_webhooks.h"
#include "signalbox/server/server.h"
#include "tests/bench/engine/comparison.h"
#include "tests/bench/engine/counting_receiver.h"
#include "tests/bench/engine/http_load.h"

#include <QProcess>
#include <QTemporaryDir>

namespace signalbox::bench {
namespace {

using Requests = std::vector<std::string>;

Requests requestsOf(int count, const std::function<std::string(int)>& request) {
    Requests requests;
    for (int n = 0; n < count; ++n)
        requests.push_back(request(n));
    return requests;
}

Requests keyedEvents(const std::string& name, int count) {
    return requestsOf(count, [&](int n) {
        return postRequest("/v1/events/" + name, payment(n).dump(),
                           fmt::format("Authorization: Bearer bench\r\nIdempotency-Key: key-{}\r\n", n));
    });
}

Requests signedDeliveries(int count) {
    const std::string time = std::to_string(std::time(nullptr));
    return requestsOf(count, [&](int n) {
        const std::string id = "key-" + std::to_string(n);
        const std::string body = payment(n).dump();
        return postRequest("/v1/sources/shop", body,
                           fmt::format("webhook-id: {}\r\nwebhook-timestamp: {}\r\nwebhook-signature: {}\r\n", id, time,
                                       standardWebhookSignature("bench!", id, time, body)));
    });
}

/// Signalbox's listener, with a spool of its own.
struct Listener {
    explicit Listener(const Database& database)
        : server(database, {.listen = "127.0.0.1:0", .token = "bench", .spool = spool.filePath("s").toStdString()}) {}

    QTemporaryDir spool;
    Server server;
};

/// Executions per second, from the first request until the last has completed.
double workflowRate(const TestDatabase& database, int count, const std::vector<Requests>& rounds) {
    const Listener listener(database);
    Worker worker(database);
    worker.start();
    const double seconds = secondsOf([&] {
        for (const Requests& requests : rounds)
            sendRequests(listener.server.port(), requests);
        waitUntil([&] { return completedExecutions(database) >= count; });
    });
    expectCount(database, "executions where state = 'completed'", count);
    return count / seconds;
}

/// The same of Restate, whose script says its port, and then that all have completed.
double restateRate(int count, Json settings, const std::vector<Requests>& rounds) {
    const QTemporaryDir folder;
    settings.set("count", count);
    settings.set("folder", folder.path().toStdString());
    QProcess node;
    node.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    node.start("node", {SIGNALBOX_SOURCE_DIR "/tests/bench/peers/restate.js", "serve", settings.dump().c_str()});
    const auto nextLine = [&] {
        if (!node.canReadLine() && !node.waitForReadyRead(300'000))
            throw Error("Restate failed");
        return node.readLine().trimmed();
    };
    const int port = nextLine().toInt();
    const double seconds = secondsOf([&] {
        for (const Requests& requests : rounds)
            sendRequests(port, requests);
        nextLine();
    });
    node.closeWriteChannel();
    node.waitForFinished();
    return count / seconds;
}

Requests toRestate(int count, const std::string& workflow, const std::string& handler) {
    return requestsOf(count, [&](int n) {
        return postRequest(fmt::format("/{}/inv-{}/{}/send", workflow, n, handler), payment(n).dump());
    });
}

} // namespace

void measureHttpIntake(const Bench& bench) {
    static constexpr int count = 50'000;
    qputenv("BENCH_SECRET", "whsec_YmVuY2gh");
    const auto rateOf = [](const std::function<Requests()>& make) {
        return [make](const TestDatabase& database) {
            applyDefinitions(database, {"bench", "sources: {shop: {kind: standard, secret: '${env:BENCH_SECRET}'}}"});
            const Listener listener(database);
            const Requests requests = make();
            const double seconds = secondsOf([&] { sendRequests(listener.server.port(), requests); });
            expectCount(database, "events", count);
            return count / seconds;
        };
    };
    const auto batched = [](const TestDatabase& database) {
        return 2 * count / secondsOf([&] { emitPayments(Client(database), 0, 2 * count); });
    };
    const std::vector<double> rates = bench.medians(
        {batched, rateOf([] { return keyedEvents("paid", count); }), rateOf([] { return signedDeliveries(count); })});
    fmt::print(
        "keyed events: {:.0f}/s in batches; {:.0f}/s over HTTP, which is {:.0f}%; {:.0f}/s from a signed source, "
        "which is {:.0f}% (target 20%)\n",
        rates[0], rates[1], 100 * rates[1] / rates[0], rates[2], 100 * rates[2] / rates[0]);
}

void compareOrdersOverHttp(const Bench& bench) {
    const auto own = [](const TestDatabase& database) {
        constexpr int count = 20'000;
        defineOrders(database);
        const double rate =
            workflowRate(database, count, {keyedEvents("order.placed", count), keyedEvents("invoice.paid", count)});
        expectCount(database, "events where name = 'order.released'", count);
        return rate;
    };
    const auto restate = [](const TestDatabase&) {
        constexpr int count = 5000;
        return restateRate(count, Json::object(), {toRestate(count, "order", "run"), toRestate(count, "order", "pay")});
    };
    compare(bench, {"the order workflow with its events over HTTP", 6, own, {{"Restate", restate}}});
}

void compareCalls(const Bench& bench) {
    const auto judged = [](int count, const std::function<double(const TestDatabase&, int, const std::string&)>& run) {
        return [=](const TestDatabase& database) {
            const CountingReceiver receiver;
            const double rate = run(database, count, receiver.url());
            if (receiver.distinctIds() != 3 * count)
                throw Error(fmt::format("the receiver got {} calls, not {}", receiver.distinctIds(), 3 * count));
            return rate;
        };
    };
    const auto own = [](const TestDatabase& database, int count, const std::string& url) {
        applyDefinitions(database,
                         {"bench", "channels: {service: {kind: webhook, concurrency: 128, url: '" + url +
                                       "'}}\nworkflows: {fulfil: {event: paid, steps: [{id: reserve, call: "
                                       "service}, {id: charge, call: service}, {id: ship, call: service}]}}"});
        return workflowRate(database, count, {keyedEvents("paid", count)});
    };
    const auto restate = [](const TestDatabase&, int count, const std::string& url) {
        return restateRate(count, {{"receiver", url}}, {toRestate(count, "fulfil", "run")});
    };
    const auto dbos = [&](const TestDatabase& database, int count, const std::string& url) {
        return bench.runPeer(database, "dbos", "calls", {{"count", count}, {"receiver", url}});
    };
    compare(bench, {"a workflow of three calls",
                    3,
                    judged(10'000, own),
                    {{"Restate", judged(5000, restate)}, {"DBOS", judged(3000, dbos)}}});
}

} // namespace signalbox::bench
