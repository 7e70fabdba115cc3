#include "tests/bench/engine/bench.h"
#include "tests/support/engine_helpers.h"

namespace signalbox::bench {
namespace {

constexpr const char* routeToInbox = "channels: {inbox: {kind: in_app}}\nroutes: {all: {event: paid, to: inbox}}";

void runMatcherDry(const Database& database) {
    while (database.query("select signalbox.run_matcher()").value().integer() > 0) {
    }
}

/// What a worker does with "waiter", without a round trip for each. The waits have yet to look back.
void beginWaits(const Database& database) {
    inParallel(2, 2, [&](int) {
        while (
            database
                .query("select count(*), signalbox.begin_waits(array_agg(jsonb_populate_record("
                       "null::signalbox.step_action, jsonb_build_object('execution_id', execution_id, 'kind', 'wait', "
                       "'step', 'payment', 'span', '3 days', 'value', jsonb_build_array(jsonb_build_object('event', "
                       "'paid', 'filter', jsonb_build_object('currency', 'EUR', 'invoiceId', 'inv-' || input))))))) "
                       "from signalbox.claim_jobs('bench', null, '{waiter}', 5000, '1h')")
                .value()
                .integer() > 0) {
        }
    });
}

/// Events per second through dispatch, each of which resumes one of `open` waits, spread over all of them.
double matchRate(const TestDatabase& database, int open, int rounds) {
    constexpr int events = 10'000;
    Worker worker(database);
    defineWaiter(worker);
    inParallel(open / events, 2, [&](int part) { invokeWaiters(database, part * events, (part + 1) * events); });
    beginWaits(database);
    runMatcherDry(database);
    expectCount(database, "waits", open);

    std::vector<double> rates;
    for (int round = 0; round < rounds; ++round) {
        for (int batch = 0; batch < events / 1000; ++batch) {
            std::vector<NewEvent> payments;
            for (int n = batch * 1000; payments.size() < 1000; ++n)
                payments.push_back({payment(n * 7919 % events * (open / events) + round)});
            Client(database).emitEvents("paid", payments);
        }
        settle(database);
        rates.push_back(events / secondsOf([&] { runMatcherDry(database); }));
        expectCount(database, "jobs", (round + 1) * events);
    }
    return medianOf(rates);
}

double dispatchSeconds(const TestDatabase& database, int count) {
    applyDefinitions(database, {"bench", routeToInbox});
    emitPayments(Client(database), 0, count);
    const double seconds = secondsOf([&] { runMatcherDry(database); });
    expectCount(database, "effects", count);
    return seconds;
}

double lookBackSeconds(const TestDatabase& database, int count) {
    Worker worker(database);
    defineWaiter(worker);
    invokeWaiters(database, 0, count);
    emitPayments(Client(database), 0, count);
    runMatcherDry(database);
    beginWaits(database);
    const double seconds = secondsOf([&] { runMatcherDry(database); });
    expectCount(database, "execution_steps where event_id is not null", count);
    return seconds;
}

double replaySeconds(const TestDatabase& database, int count) {
    dispatchSeconds(database, count);
    std::vector<std::vector<EventId>> batches;
    for (const Row row : database.query("select id from signalbox.events order by emitted_at, seq")) {
        if (batches.empty() || batches.back().size() == 1000)
            batches.emplace_back();
        batches.back().push_back(row[0].id<EventId>());
    }
    const double seconds = secondsOf([&] {
        for (const auto& batch : batches)
            replayEvents(database, batch);
    });
    expectCount(database, "effects where status = 'duplicate_suppressed'", count);
    return seconds;
}

double maintenanceSeconds(const TestDatabase& database, int count) {
    dispatchSeconds(database, count);
    settlePending(database, "'delivered'");
    database.advanceClock(std::chrono::days(8));
    const double seconds = secondsOf([&] { runMaintenance(database); });
    expectCount(database, "events", 0);
    return seconds;
}

} // namespace

void measureMatch(const Bench& bench) {
    const double few = bench.median([](const TestDatabase& database) { return matchRate(database, 10'000, 1); });
    const double many =
        bench.onNewDatabase([&](const TestDatabase& database) { return matchRate(database, bench.manyWaits, 5); });
    fmt::print("match and resume: {:.0f} events/s with {} open waits, and {:.0f} with 10000\n", many, bench.manyWaits,
               few);
}

void measureScaling(const Bench& bench) {
    constexpr int small = 10'000;
    const std::vector<std::pair<const char*, double (*)(const TestDatabase&, int)>> backlogs{
        {"dispatch", dispatchSeconds},
        {"look-back", lookBackSeconds},
        {"replay", replaySeconds},
        {"maintenance", maintenanceSeconds}};
    for (const auto& backlog : backlogs) {
        const auto secondsFor = [&](int count) {
            return bench.median([&](const TestDatabase& database) { return backlog.second(database, count); });
        };
        const double once = secondsFor(small);
        const double tenfold = secondsFor(10 * small);
        fmt::print("{} of {}: {:.2f} s; of {}: {:.2f} s; {:.1f} times as long (target 12)\n", backlog.first, small,
                   once, 10 * small, tenfold, tenfold / once);
    }
}

} // namespace signalbox::bench
