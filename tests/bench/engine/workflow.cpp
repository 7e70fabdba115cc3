#include "tests/bench/engine/bench.h"
#include "tests/bench/engine/comparison.h"
#include "tests/bench/engine/counting_receiver.h"

namespace signalbox::bench {
namespace {

/// The workflow of the example file, without its routes.
void defineOrders(const Database& database) {
    applyDefinitions(database, DefinitionsFile::read(SIGNALBOX_SOURCE_DIR "/resources/examples/orders.yaml"));
    Json document = currentDefinitions(database).document;
    document.erase("routes");
    document.member("channels").erase("billing-hook");
    applyDefinitions(database, {"bench", toYaml(document)});
}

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
OrderSeconds runOrders(const TestDatabase& database) {
    defineOrders(database);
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

void measureIdleChannels(const Bench& bench) {
    const double alone = bench.median([](const TestDatabase& database) { return busyChannelRate(database, 0); });
    const double beside = bench.median([](const TestDatabase& database) { return busyChannelRate(database, 300); });
    fmt::print("a busy channel, 8 at a time: {:.0f}/s alone, {:.0f}/s beside 300 idle ones; {:.2f} times as long "
               "(target 1.2)\n",
               alone, beside, alone / beside);
}

} // namespace signalbox::bench
