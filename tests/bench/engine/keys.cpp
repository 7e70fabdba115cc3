#include "signalbox/signalbox.h"
#include "tests/bench/engine/bench.h"
#include "tests/bench/engine/counting_receiver.h"
#include "tests/support/engine_helpers.h"

#include <fmt/format.h>

namespace signalbox::bench {
namespace {

constexpr int keyedCount = 100'000;

void emitKeyed(const Database& database, int count, const std::string& key) {
    for (int from = 0; from < count; from += 1000)
        database.query("select count(*) from signalbox.emit_events('go', array(select jsonb_build_object('key', " +
                           key + ") from generate_series($1::int + 1, $1 + 1000) n))",
                       from);
}

double sendRate(const TestDatabase& database, bool isOrdered, int blocked) {
    const CountingReceiver receiver;
    applyDefinitions(database,
                     {"bench", fmt::format("channels: {{hook: {{kind: webhook, concurrency: 128, url: "
                                           "'{}'{}}}}}\nroutes: {{all: {{event: go, to: hook}}}}",
                                           receiver.url(), isOrdered ? ", order_by: '{{event.payload.key}}'" : "")});
    if (blocked > 0) {
        emitKeyed(database, blocked, "-1");
        Worker(database, {.deliver = false}).drain();
        settlePending(database, "case when id = 1 then 'failed' end");
    }
    emitKeyed(database, keyedCount, "n % 10000");
    settle(database);
    const double seconds = secondsOf([&] { Worker(database).drain(); });
    expectCount(database, "effects where status = 'delivered'", keyedCount);
    return keyedCount / seconds;
}

double runRate(const TestDatabase& database, bool hasKeys, const std::function<void(Context&)>& run) {
    Worker worker(database);
    worker.define({.name = "task",
                   .event = "go",
                   .run = run,
                   .concurrency = hasKeys ? std::optional(Concurrency{1, "{{event.payload.key}}"}) : std::nullopt});
    emitKeyed(database, keyedCount, "n % 10000");
    settle(database);
    const double seconds = secondsOf([&] { worker.drain(); });
    expectCount(database, "executions where state = 'completed'", keyedCount);
    return keyedCount / seconds;
}

double loopSeconds(const TestDatabase& database, int rounds) {
    applyDefinitions(database, {"bench", fmt::format("workflows: {{w: {{steps: [{{id: loop, repeat: {}, steps: [{{id: "
                                                     "e, emit: ping}}, {{id: s, sleep: 0s}}]}}]}}}}",
                                                     rounds)});
    Client(database).invoke("w");
    const double seconds = secondsOf([&] { Worker(database).drain(); });
    expectCount(database, "events", rounds);
    return seconds;
}

} // namespace

void measureOrder(const Bench& bench) {
    const auto rate = [&](bool isOrdered, int blocked) {
        return bench.median([=](const TestDatabase& database) { return sendRate(database, isOrdered, blocked); });
    };
    const double plain = rate(false, 0);
    const double ordered = rate(true, 0);
    fmt::print("100,000 webhooks: {:.0f}/s, and in order over 10,000 keys {:.0f}/s, which is {:.2f} (target 0.5)\n",
               plain, ordered, ordered / plain);
    fmt::print("the same beside 100,000 behind one blocked key: {:.0f}/s\n", rate(true, keyedCount));
}

void measureConcurrency(const Bench& bench) {
    const std::vector<std::pair<const char*, std::function<void(Context&)>>> tasks{
        {"empty", [](Context&) {}}, {"one-step", [](Context& context) { context.step("work", [] { return 1; }); }}};
    for (const auto& task : tasks) {
        const auto rate = [&](bool hasKeys) {
            return bench.median([&](const TestDatabase& database) { return runRate(database, hasKeys, task.second); });
        };
        const double plain = rate(false);
        const double keyed = rate(true);
        fmt::print(
            "100,000 {} tasks: {:.0f}/s, and one at a time over 10,000 keys {:.0f}/s, which is {:.2f} (target 0.5)\n",
            task.first, plain, keyed, keyed / plain);
    }
}

void measureDebounce(const Bench& bench) {
    const auto rate = [&](bool debounces) {
        return bench.median([=](const TestDatabase& database) {
            applyDefinitions(
                database,
                {"bench", fmt::format("workflows: {{w: {{event: go, {}steps: [{{id: e, emit: pushed}}]}}}}",
                                      debounces ? "debounce: {period: 1h, by: '{{event.payload.key}}'}, " : "")});
            emitKeyed(database, keyedCount, "n % 10000");
            settle(database);
            double seconds = secondsOf([&] { Worker(database).drain(); });
            database.advanceClock(std::chrono::hours(2));
            seconds += secondsOf([&] { Worker(database).drain(); });
            expectCount(database, "executions where state = 'completed'", debounces ? 10'000 : keyedCount);
            return keyedCount / seconds;
        });
    };
    const double plain = rate(false);
    const double debounced = rate(true);
    fmt::print("100,000 events that start a workflow: {:.0f}/s, and debounced over 10,000 keys {:.0f}/s, which is "
               "{:.2f} (target 0.5)\n",
               plain, debounced, debounced / plain);
}

void measureLoops(const Bench& bench) {
    const auto seconds = [&](int rounds) {
        return bench.median([=](const TestDatabase& database) { return loopSeconds(database, rounds); });
    };
    const double few = seconds(100);
    const double many = seconds(1000);
    fmt::print("a loop that emits and sleeps: 100 rounds {:.2f} s, 1,000 rounds {:.2f} s, which is {:.1f} times "
               "(target about 10)\n",
               few, many, many / few);
}

} // namespace signalbox::bench
