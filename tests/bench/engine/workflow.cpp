#include "tests/bench/engine/bench.h"
#include "tests/bench/engine/comparison.h"
#include "tests/bench/engine/counting_receiver.h"
#include "tests/support/program.h"

namespace signalbox::bench {
namespace {

void emitMany(const Database& database, const char* name, int count) {
    database.query(
        "select count(*) from generate_series(0, $2 / 1000 - 1) b, signalbox.emit_events($1, array(select "
        "jsonb_build_object("
        "'invoiceId', 'inv-' || b * 1000 + n, 'currency', 'EUR', 'total', n) from generate_series(1, 1000) n))",
        name, count);
}

constexpr int orderCount = 40'000;

struct OrderSeconds {
    double emitting = 0;
    double working = 0;
};

/// The payments come once all orders wait.
OrderSeconds runOrders(const TestDatabase& database, const std::vector<std::string>& withAbout = {}) {
    defineOrders(database, withAbout);
    OrderSeconds seconds;
    seconds.emitting = secondsOf([&] { emitMany(database, "order.placed", orderCount); });
    settle(database);
    seconds.working = secondsOf([&] { Worker(database).drain(); });
    expectCount(database, "waits", orderCount);
    seconds.emitting += secondsOf([&] { emitMany(database, "invoice.paid", orderCount); });
    seconds.working += secondsOf([&] { Worker(database).drain(); });
    expectCount(database, "events where name = 'order.released'", orderCount);
    expectCount(database, "executions where state = 'completed'", orderCount);
    return seconds;
}

double busyChannelRate(const TestDatabase& database, int idleChannels) {
    constexpr int count = 20'000;
    const CountingReceiver receiver;
    std::string yaml = "routes: {all: {event: paid, to: hook0}}\nchannels:\n";
    for (int channel = 0; channel <= idleChannels; ++channel)
        yaml += fmt::format("  hook{}: {{kind: webhook, url: '{}'}}\n", channel, receiver.url());
    applyDefinitions(database, {"bench", yaml});
    emitPayments(Client(database), 0, count);
    settle(database);
    const double seconds = secondsOf([&] { Worker(database).drain(); });
    expectCount(database, "effects where status = 'delivered'", count);
    return count / seconds;
}

} // namespace

// The floor has its events before it starts, and DBOS has no way to: each is met on its own terms.
void compareWorkflow(const Bench& bench) {
    compare(bench, {.title = "the order workflow, 40,000 times",
                    .own = [](const TestDatabase& database) { return orderCount / runOrders(database).working; },
                    .floor = [](const TestDatabase& database) { return floorRate(database, "orders.sql", orderCount); },
                    .targetOfFloor = 40});
    const auto withEmits = [](const TestDatabase& database) {
        const OrderSeconds seconds = runOrders(database);
        return orderCount / (seconds.emitting + seconds.working);
    };
    compare(bench, {"the same with emitting its events", 25, withEmits,
                    peersAt(bench, {"dbos"}, "orders", {{"count", 4000}})});
}

void measureCosts(const Bench& bench) {
    const auto rateWith = [](const std::vector<std::string>& about) {
        return [about](const TestDatabase& database) { return orderCount / runOrders(database, about).working; };
    };
    const auto withoutRollups = [&](const TestDatabase& database) {
        // Each function that counts for them is made to return at once.
        Connection(database.url()).script(R"(do $$ declare v_source text; begin
            for v_source in select pg_get_functiondef(oid) from pg_proc where proname in ('count_steps', 'count_jobs') loop
                execute regexp_replace(v_source, '\nbegin\n', case when v_source ~ 'RETURNS trigger' then ' begin return null; ' else ' begin return; ' end);
            end loop; end $$)");
        return rateWith({})(database);
    };
    const std::vector<double> rates = bench.medians(
        {rateWith({}), withoutRollups, rateWith({"order.placed", "invoice.paid"}), rateWith({"other.event"})});
    const double plain = rates[0];
    fmt::print("the order workflow: {:.0f}/s. Its rollups cost {:.0f}% (target 10%), two keys of about {:.0f}% (target "
               "15%), and "
               "an about on another event {:.0f}% (target 0)\n",
               plain, 100 * (1 - plain / rates[1]), 100 * (1 - rates[2] / plain), 100 * (1 - rates[3] / plain));
}

void measureTracing(const Bench& bench) {
    const CountingReceiver collector;
    qputenv("OTEL_TRACES_SAMPLER", "traceidratio");
    const std::array shares{"", "0.1", "1"};
    std::array<std::vector<double>, shares.size()> rates;
    for (int run = 0; run < bench.runs; ++run) {
        for (std::size_t index = 0; index < shares.size(); ++index) {
            qputenv("OTEL_EXPORTER_OTLP_ENDPOINT", index == 0 ? "" : collector.url().c_str());
            qputenv("OTEL_TRACES_SAMPLER_ARG", shares.at(index));
            rates.at(index).push_back(bench.onNewDatabase([&](const TestDatabase& database) {
                const double rate = orderCount / runOrders(database).working;
                expectCount(database, "tracing", index == 0 ? 0 : 1);
                expectCount(database, "span_queue", 0);
                return rate;
            }));
        }
    }
    qunsetenv("OTEL_EXPORTER_OTLP_ENDPOINT");
    const double plain = medianOf(rates[0]);
    fmt::print(
        "the order workflow: {:.0f}/s. Tracing a tenth of it costs {:.0f}% (target 10%), and all of it {:.0f}%\n",
        plain, 100 * (1 - medianOf(rates[1]) / plain), 100 * (1 - medianOf(rates[2]) / plain));
}

void measureSleepers(const Bench& bench) {
    const auto rateBeside = [](const TestDatabase& database, int sleepers) {
        if (sleepers > 0) {
            Worker worker(database);
            worker.define({.name = "sleeper",
                           .event = "nap",
                           .run = [](Context& context) { context.sleep("rest", std::chrono::days(30)); },
                           .waitsFor = std::vector<std::string>()});
            emitMany(database, "nap", sleepers);
            worker.drain();
            // Copies of one, as setting each would take minutes.
            database.query("select signalbox.set_schedule('s', '0 0 29 2 *', 'UTC', 'leap')");
            database.query("insert into signalbox.schedule_states (name, settings, next_at, planned_at, origin)"
                           " select name || n, settings, next_at, planned_at, origin from signalbox.schedule_states, "
                           "generate_series(2, $1::int) n",
                           sleepers / 10);
            expectCount(database, "executions where state = 'waiting'", sleepers);
        }
        defineOrders(database, {});
        emitMany(database, "order.placed", orderCount);
        settle(database);
        const double seconds = secondsOf([&] {
            Worker(database).drain();
            emitMany(database, "invoice.paid", orderCount);
            Worker(database).drain();
        });
        expectCount(database, "events where name = 'order.released'", orderCount);
        return orderCount / seconds;
    };
    const double alone = bench.median([&](const TestDatabase& database) { return rateBeside(database, 0); });
    const double beside = bench.median([&](const TestDatabase& database) { return rateBeside(database, 1'000'000); });
    fmt::print("the order workflow: {:.0f}/s alone, and {:.0f}/s beside 1,000,000 executions asleep and 100,000 "
               "schedules, which is {:.2f} (target 1)\n",
               alone, beside, beside / alone);
}

void measureStatus(const Bench& bench) {
    const TestDatabase database(bench.server);
    applyDefinitions(
        database,
        {"bench",
         "channels: {hook: {kind: webhook, url: 'http://127.0.0.1:9'}}\nroutes: {all: {event: paid, to: hook}}\n"
         "workflows: {line: {event: paid, concurrency: 1, steps: [{id: rest, sleep: 1h}]}}"});
    database.query("select signalbox.pause_channel('hook')");
    for (const int backlog : {0, 200'000}) {
        emitPayments(Client(database), 0, backlog);
        Worker(database).drain();
        settle(database);
        std::vector<double> times(9);
        for (double& time : times)
            time = 1000 * secondsOf([&] {
                       test::runProgram(SIGNALBOX_BIN_DIR "/signalboxctl",
                                        {"--database", QString::fromStdString(database.url()), "status"});
                   });
        fmt::print("signalboxctl status with {} effects and as many executions waiting: {:.0f} ms\n", backlog,
                   medianOf(times));
    }
}

void measureIdleChannels(const Bench& bench) {
    const double alone = bench.median([](const TestDatabase& database) { return busyChannelRate(database, 0); });
    const double beside = bench.median([](const TestDatabase& database) { return busyChannelRate(database, 300); });
    fmt::print("a busy channel, 8 at a time: {:.0f}/s alone, {:.0f}/s beside 300 idle ones; {:.2f} times as long "
               "(target 1.2)\n",
               alone, beside, alone / beside);
}

} // namespace signalbox::bench
