#include "tests/bench/engine/bench.h"

#include <QProcess>

#include <future>

namespace signalbox::bench {

double Bench::onNewDatabase(const std::function<double(const TestDatabase&)>& measure) const {
    const TestDatabase database(server);
    database.query("checkpoint");
    const double figure = measure(database);
    Connection(server.cluster().url("postgres")).script("drop database " + database.name() + " with (force)");
    return figure;
}

double Bench::median(const std::function<double(const TestDatabase&)>& measure) const {
    std::vector<double> samples(static_cast<std::size_t>(runs));
    std::ranges::generate(samples, [&] { return onNewDatabase(measure); });
    return medianOf(samples);
}

double Bench::runPeer(const TestDatabase& database, const std::string& peer, const std::string& workload,
                      Json settings) const {
    settings.set("url", database.url());
    QProcess node;
    node.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    node.start("node", {QString::fromStdString(SIGNALBOX_SOURCE_DIR "/tests/bench/peers/" + peer + ".js"),
                        workload.c_str(), settings.dump().c_str()});
    if (!node.waitForFinished(600'000) || node.exitCode() != 0)
        throw Error(peer + " failed at " + workload + ": " + node.readAllStandardOutput().toStdString());
    return node.readAllStandardOutput().trimmed().split('\n').last().toDouble();
}

double medianOf(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples.at(samples.size() / 2);
}

double secondsOf(const std::function<void()>& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void settle(const Database& database) {
    database.query("vacuum analyze");
    database.query("checkpoint");
}

void expectCount(const TestDatabase& database, const std::string& rest, int expected) {
    if (const int found = database.count(rest); found != expected)
        throw Error(fmt::format("not all the work was done: {} has {} rows, not {}", rest, found, expected));
}

void inParallel(int count, int threads, const std::function<void(int)>& action) {
    std::atomic<int> next = 0;
    std::vector<std::future<void>> loops;
    for (int thread = 0; thread < threads; ++thread) {
        loops.push_back(std::async(std::launch::async, [&] {
            for (int n = next++; n < count; n = next++)
                action(n);
        }));
    }
    for (auto& loop : loops)
        loop.get();
}

Json payment(int n) {
    return {{"invoiceId", "inv-" + std::to_string(n)}, {"currency", "EUR"}, {"total", n}};
}

void emitPayments(const Client& client, int from, int to, int clients) {
    inParallel((to - from + 999) / 1000, clients, [&](int batch) {
        std::vector<NewEvent> events;
        for (int n = from + batch * 1000; n < to && events.size() < 1000; ++n)
            events.push_back({payment(n), "key-" + std::to_string(n)});
        client.emitEvents("paid", events);
    });
}

void defineWaiter(Worker& worker, std::atomic<int>* finished) {
    const Json text{{"type", "string"}};
    worker.define({.name = "paid",
                   .schema = {{"properties", Json{{"invoiceId", text}, {"currency", text}}}},
                   .filterable = {"invoiceId", "currency"}});
    worker.define({.name = "waiter", .run = [finished](Context& ctx) {
                       const Json filter{{"currency", "EUR"}, {"invoiceId", "inv-" + ctx.input().text()}};
                       const auto paid = ctx.waitForEvent("payment", {"paid", filter, std::chrono::days(3)});
                       if (finished)
                           ++*finished;
                       return paid->payload["total"];
                   }});
}

void invokeWaiters(const Database& database, int from, int to) {
    database.query("select count(signalbox.invoke_task('waiter', to_jsonb(n))) from generate_series($1::int, $2 - 1) n",
                   from, to);
}

} // namespace signalbox::bench
