#include "tests/bench/engine/bench.h"

#include <QProcess>

#include <future>

namespace signalbox::bench {

static void printProfile(const TestDatabase& database) {
    // A session reports its figures when it ends.
    Connection own(database.url());
    own.query("select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = current_database() and pid "
              "<> pg_backend_pid()");
    for (const Row row :
         own.query("select funcname, calls, round(self_time), round(total_time) from pg_stat_user_functions "
                   "order by self_time desc limit 40"))
        fmt::print("  {:26} {:>7} calls {:>6} ms alone {:>6} ms in all\n", row[0].view(), row[1].view(), row[2].view(),
                   row[3].view());
}

double Bench::onNewDatabase(const std::function<double(const TestDatabase&)>& measure) const {
    const TestDatabase database(server);
    database.query("checkpoint");
    const double figure = measure(database);
    if (showsProfile)
        printProfile(database);
    Connection(server.cluster().url("postgres")).script("drop database " + database.name() + " with (force)");
    return figure;
}

double Bench::median(const std::function<double(const TestDatabase&)>& measure) const {
    std::vector<double> samples(static_cast<std::size_t>(runs));
    std::ranges::generate(samples, [&] { return onNewDatabase(measure); });
    return medianOf(samples);
}

std::vector<double> Bench::medians(const std::vector<std::function<double(const TestDatabase&)>>& measures) const {
    std::vector<std::vector<double>> samples(measures.size());
    for (int run = 0; run < runs; ++run) {
        for (std::size_t index = 0; index < measures.size(); ++index)
            samples[index].push_back(onNewDatabase(measures[index]));
    }
    std::vector<double> figures(measures.size());
    std::ranges::transform(samples, figures.begin(), medianOf);
    return figures;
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

void waitUntil(const std::function<bool()>& condition) {
    while (!condition())
        std::this_thread::sleep_for(Duration(20));
}

int completedExecutions(const TestDatabase& database) {
    return database.number(
        "select coalesce(sum(value), 0) from signalbox.counters where metric = 'executions.completed'");
}

void defineOrders(const Database& database, const std::vector<std::string>& withAbout) {
    applyDefinitions(database, DefinitionsFile::read(SIGNALBOX_SOURCE_DIR "/resources/examples/orders.yaml"));
    Json document = currentDefinitions(database).document;
    document.erase("routes");
    document.member("channels").erase("billing-hook");
    for (const std::string& event : withAbout)
        document.member("events").member(event).set("about", {{"invoice", "invoiceId"}, {"amount", "total"}});
    applyDefinitions(database, {"bench", toYaml(document)});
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
