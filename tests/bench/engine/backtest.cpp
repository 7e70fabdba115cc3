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

} // namespace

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
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        fmt::print("backtest of 1,000,000 events, each against a new schema and template: {:.1f} s (target 60); the "
                   "process has peaked at {} MB\n",
                   seconds, usage.ru_maxrss / 1024);
        return seconds;
    });
}

} // namespace signalbox::bench
