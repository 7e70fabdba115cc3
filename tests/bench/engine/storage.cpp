#include "tests/bench/engine/bench.h"
#include "tests/bench/engine/counting_receiver.h"

namespace signalbox::bench {
namespace {

void defineRouteAndWorkflow(const Database& database, const CountingReceiver& receiver) {
    applyDefinitions(database, {"bench", "channels: {hook: {kind: webhook, concurrency: 128, url: '" + receiver.url() +
                                             R"('}}
routes: {all: {event: paid, to: hook}}
workflows:
  book:
    event: paid
    steps:
      - {id: settle, sleep: 1ms}
      - {id: book, emit: booked, payload: {invoiceId: "{{event.payload.invoiceId}}"}})"});
}

/// Keyed events of 180 bytes, numbered `from` up to `to`.
void emitInvoices(const Client& client, int from, int to) {
    std::vector<NewEvent> events;
    for (int n = from; n < to; ++n) {
        events.push_back({{{"invoiceId", fmt::format("inv-{:09}", n)},
                           {"currency", "EUR"},
                           {"total", 1000 + n % 9000},
                           {"customer", Json{{"id", fmt::format("c-{:06}", n % 99'991)}, {"country", "DE"}}},
                           {"reference", newUuid()},
                           {"paidBy", "direct debit"}},
                          newUuid()});
    }
    client.emitEvents("paid", events);
}

double bytesOnDisk(const Database& database) {
    return database.query("select pg_database_size(current_database())").value().real();
}

double bytesOfWal(const Database& database) {
    return database.query("select pg_current_wal_insert_lsn() - '0/0'").value().real();
}

void printLargestTables(const Database& database, int events) {
    for (const Row table : database.query(
             "select relname, pg_table_size(relid) / $1, pg_indexes_size(relid) / $1 from pg_stat_user_tables "
             "where pg_total_relation_size(relid) > 10 * $1 order by pg_total_relation_size(relid) desc",
             events))
        fmt::print("  {:24} {:5} in rows, {:4} in indexes\n", table[0].view(), table[1].view(), table[2].view());
}

} // namespace

// At 2,000 a second, in calls of 10. No checkpoint falls into the run, and none of its images of whole pages.
void measureStorage(const Bench& bench) {
    bench.onNewDatabase([](const TestDatabase& database) {
        constexpr int count = 50'000;
        const CountingReceiver receiver;
        defineRouteAndWorkflow(database, receiver);
        const double diskBefore = bytesOnDisk(database);
        const double walBefore = bytesOfWal(database);
        Worker worker(database);
        worker.start();
        const Client client(database);
        auto due = std::chrono::steady_clock::now();
        for (int n = 0; n < count; n += 10) {
            std::this_thread::sleep_until(due += Duration(5));
            emitInvoices(client, n, n + 10);
        }
        waitUntil([&] { return completedExecutions(database) == count && receiver.distinctIds() == count; });
        worker.stop();
        database.query("vacuum");
        fmt::print(
            "an event with a key, a webhook and a workflow of two steps: {:.0f} bytes on disk (target 2000), {:.0f} "
            "of WAL (target 4000)\n",
            (bytesOnDisk(database) - diskBefore) / count, (bytesOfWal(database) - walBefore) / count);
        printLargestTables(database, count);
        return 0.0;
    });
}

// Each day on the test clock has its events, and its maintenance. The executions sleep until the next.
void measureLongHaul(const Bench& bench) {
    constexpr int periods = 6;
    constexpr int daysKept = 7;
    // A day takes seconds, so autovacuum has to look more often than once a minute.
    test::TestServer server({"fsync=on", "shared_buffers=128MB", "max_wal_size=4GB", "autovacuum_naptime=1s"});
    const TestDatabase database(server);
    const CountingReceiver receiver;
    defineRouteAndWorkflow(database, receiver);
    fmt::print("{} events a day\nweek  intake/s  work/s  maintenance/s  MB  bytes of each event kept\n",
               bench.eventsPerDay);
    int emitted = 0;
    for (int period = 1; period <= periods; ++period) {
        double intake = 0;
        double work = 0;
        double maintenance = 0;
        std::int64_t removed = 0;
        for (int day = 0; day < daysKept; ++day) {
            database.advanceClock(std::chrono::days(1) + std::chrono::minutes(1));
            maintenance += secondsOf([&] { removed += runMaintenance(database)["effects"]; });
            intake += secondsOf([&] {
                for (const int end = emitted + bench.eventsPerDay; emitted < end; emitted += 100)
                    emitInvoices(Client(database), emitted, emitted + 100);
            });
            work += secondsOf([&] { Worker(database).drain(); });
        }
        if (receiver.requests() != emitted)
            throw Error(fmt::format("{} of {} events were delivered", receiver.requests(), emitted));
        const double events = daysKept * bench.eventsPerDay;
        const double bytes = bytesOnDisk(database);
        fmt::print("{:4}  {:8.0f}  {:6.0f}  {:13.0f}  {:4.0f}  {:.0f}\n", period, events / intake, events / work,
                   static_cast<double>(removed) / maintenance, bytes / 1048576,
                   bytes / database.count("effect_ledger"));
    }
    printLargestTables(database, database.count("effect_ledger"));
}

} // namespace signalbox::bench
