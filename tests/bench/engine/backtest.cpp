#include "signalbox/oversight/review/backtest.h"

#include "tests/bench/engine/bench.h"

#include <sys/resource.h>

namespace signalbox::bench {
namespace {

/// 30 channels and 100 routes on ten event names. In the proposal every schema and message is new, and thresholds are
/// lower.
std::string routedDefinitions(bool isProposed) {
    std::string yaml = "events:\n";
    for (int event = 0; event < 10; ++event)
        yaml += fmt::format("  e{}: {{schema: {{properties: {{invoiceId: {{type: string}}, total: {{type: "
                            "number}}}}{}}}, filterable: [total]}}\n",
                            event, isProposed ? ", required: [total]" : "");
    yaml += "channels:\n";
    for (int channel = 0; channel < 30; ++channel)
        yaml += fmt::format("  c{}: {{kind: webhook, url: 'http://127.0.0.1:9/'}}\n", channel);
    yaml += "routes:\n";
    for (int route = 0; route < 100; ++route)
        yaml += fmt::format("  r{}: {{event: e{}, filter: {{total: [{{gte: {}, lt: {}}}]}}, to: c{}, message: '{} "
                            "{{{{event.payload.invoiceId}}}}'}}\n",
                            route, route % 10, route / 10 * 100 + (isProposed ? 0 : 20), route / 10 * 100 + 100,
                            route % 30, isProposed ? "Paid" : "Got");
    return yaml;
}

long peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

} // namespace

void measureWorkflowBacktest(const Bench& bench) {
    bench.onNewDatabase([](const TestDatabase& database) {
        constexpr int count = 100'000;
        const auto definitions = [](const char* field) {
            return DefinitionsFile{
                "orders",
                fmt::format(
                    "channels: {{stock: {{kind: in_app}}, billing: {{kind: in_app}}}}\n"
                    "workflows: {{order: {{event: paid, steps: [{{id: reserve, call: stock}}, {{id: rest, sleep: 0s}},"
                    " {{id: charge, if: event.payload.{}, deliver: billing, message: 'For "
                    "{{{{event.payload.invoiceId}}}}'}}, {{id: tell, emit: done}}]}}}}",
                    field)};
        };
        applyDefinitions(database, definitions("currency"));
        emitPayments(Client(database), 0, count);
        Worker(database).drain();
        expectCount(database, "executions where state = 'completed'", count);
        settle(database);
        const CheckedDefinitions proposed({definitions("curency")});
        Progress progress;
        Backtest result;
        const double seconds = secondsOf([&] { result = backtest(database, proposed, Timestamp(), progress); });
        if (const auto skipping = result.workflows["order"].steps["charge"].removed.count; skipping != count)
            throw Error(fmt::format("the backtest has {} executions skip their charge", skipping));
        fmt::print(
            "backtest of 100,000 executions of four steps: {:.1f} s (target 60); the process has peaked at {} MB\n",
            seconds, peakMegabytes());
        return seconds;
    });
}

void measureBacktest(const Bench& bench) {
    bench.onNewDatabase([](const TestDatabase& database) {
        constexpr int count = 1'000'000;
        applyDefinitions(database, {"today", routedDefinitions(false)});
        database.query(
            "select count(*) from generate_series(0, $1 / 1000 - 1) b, signalbox.emit_events('e' || b % 10, array("
            "select jsonb_build_object('invoiceId', 'inv-' || b * 1000 + n, 'currency', 'EUR', 'total', n) from "
            "generate_series(0, 999) n))",
            count);
        settle(database);
        const CheckedDefinitions proposed({DefinitionsFile{"proposed", routedDefinitions(true)}});
        proposed.requireValid();
        Progress progress;
        Backtest result;
        const double seconds = secondsOf([&] { result = backtest(database, proposed, Timestamp(), progress); });
        std::int64_t added = 0;
        for (const auto& named : result.channels)
            added += named.second.added.count;
        if (result.events != count || added != count / 5)
            throw Error(fmt::format("the backtest tried {} events and added {}", result.events, added));
        fmt::print("backtest of 1,000,000 events, each against a new schema and template: {:.1f} s (target 60); the "
                   "process has peaked at {} MB\n",
                   seconds, peakMegabytes());
        return seconds;
    });
}

} // namespace signalbox::bench
