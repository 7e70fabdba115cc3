#include "tests/bench/console/engine_load.h"

#include "signalbox/signalbox.h"
#include "tests/support/program.h"

#include <thread>

namespace signalbox::bench {
namespace {

const char* const benchDefinitions = R"(
events:
  invoice.paid:
    schema: {type: object, properties: {invoiceId: {type: string}, total: {type: number}}}
    filterable: [invoiceId, total]
routes:
  large: {event: invoice.paid, filter: {total: [{gte: 1990}]}, to: [hook]}
workflows:
  chase:
    event: order.placed
    steps:
      - {id: payment, wait_for: invoice.paid, filter: {invoiceId: ["{{event.payload.invoiceId}}"]}, timeout: 30d}
channels:
  hook: {kind: in_app}
)";

void emitBatch(const Database& database, int size) {
    database.query("select count(*) from signalbox.emit_events('invoice.paid',"
                   " array(select jsonb_build_object('invoiceId', 'new-' || n, 'total', (random() * 2000)::int)"
                   "       from generate_series(1, $1::int) n),"
                   " array(select gen_random_uuid()::text from generate_series(1, $1::int)))",
                   size);
}

} // namespace

void seed(const Database& database, std::int64_t events, std::int64_t waits, std::int64_t failures) {
    std::string definitions = benchDefinitions;
    for (int number = 1; number < 30; ++number)
        definitions += "  other-" + std::to_string(number) + ": {kind: in_app}\n";
    applyDefinitions(database, {"bench", definitions + "schedules: {yearly: {cron: '@yearly', emit: year.began}}\n"});
    Client(database).emit("order.placed", {{"invoiceId", "open-1"}});
    Worker(database).drain();
    const auto connection = database.connection();
    Transaction transaction(*connection);
    connection->query("select set_config('bench.events', $1, true), set_config('bench.waits', $2, true),"
                      " set_config('bench.failures', $3, true)",
                      events, waits, failures);
    connection->script(test::fileContent(SIGNALBOX_SOURCE_DIR "/tests/bench/console/seed.sql").toStdString());
    transaction.commit();
    connection->script("vacuum analyze");
    connection->script("checkpoint");
}

void runWorker(const Database& database) {
    Worker(database).run();
    std::exit(0);
}

void runEmitter(const Database& database, int eventsPerSecond) {
    for (auto due = std::chrono::steady_clock::now();; due += std::chrono::milliseconds(50)) {
        std::this_thread::sleep_until(due);
        emitBatch(database, eventsPerSecond / 20);
    }
}

double engineThroughput(const Database& database, Duration span) {
    const auto start = std::chrono::steady_clock::now();
    const auto waitForQueue = [&](int longest) {
        while (database.query("select count(*) from signalbox.internal_queue").value().integer() > longest)
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
    };
    double events = 0;
    for (; std::chrono::steady_clock::now() - start < span; events += 1000) {
        emitBatch(database, 1000);
        waitForQueue(4);
    }
    waitForQueue(0);
    return events / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace signalbox::bench
