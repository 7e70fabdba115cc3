#include "tests/bench/engine/bench.h"

#include <future>

namespace signalbox::bench {
namespace {

std::string manyRoutes(int count, int edition) {
    std::string channels = "channels:\n";
    std::string routes = "routes:\n";
    for (int n = 0; n < count; ++n) {
        channels += fmt::format("  hook{0}: {{kind: webhook, url: 'https://t{0}.example.com/hook'}}\n", n);
        routes += fmt::format("  to{0}: {{event: paid, filter: {{tenant: [t{1}]}}, to: hook{0}}}\n", n,
                              n == 7 ? count + edition : n);
    }
    return "events: {paid: {schema: {properties: {tenant: {type: string}}}, filterable: [tenant]}}\n" + channels +
           routes;
}

/// The longest that dispatch has to wait for its lock while `action` runs.
double longestStall(const Database& database, const std::function<void()>& action) {
    std::atomic<bool> isOver = false;
    auto watch = std::async(std::launch::async, [&] {
        double longest = 0;
        for (; !isOver; std::this_thread::sleep_for(Duration(2)))
            longest = std::max(longest, secondsOf([&] { database.query("select signalbox.lock_matcher()"); }));
        return longest;
    });
    action();
    isOver = true;
    return watch.get();
}

/// Seconds to dispatch 200 events, each of which ends one of 5,000 waits.
double matchSeconds(const TestDatabase& database, const std::function<Json(int)>& filterOf) {
    constexpr int waits = 5000;
    constexpr int events = 200;
    applyDefinitions(database, {"bench", R"(
events:
  sold:
    schema: {properties: {sku: {type: string}, total: {type: number}, items: {type: array, items: {properties: {sku: {type: string}}}}}}
    filterable: {sku: sku, total: total, item: "items[].sku"})"});
    Worker worker(database);
    worker.define({.name = "waiter", .run = [&](Context& context) {
                       context.waitForEvent("sale", {"sold", filterOf(std::stoi(context.input().text())), {}});
                   }});
    invokeWaiters(database, 0, waits);
    worker.drain();
    for (int n = 0; n < waits; n += waits / events) {
        const std::string sku = "sku-" + std::to_string(n);
        const Json items = Json::array({Json{{"sku", "gift"}}, Json{{"sku", sku}}});
        Client(database).emit("sold", {{"sku", sku}, {"total", 10 * n + 5}, {"items", items}});
    }
    settle(database);
    const double seconds = secondsOf([&] { database.query("select signalbox.run_matcher()"); });
    expectCount(database, "waits", waits - events);
    return seconds;
}

} // namespace

void measureApply(const Bench& bench) {
    for (const int count : {20, 2000}) {
        const TestDatabase database(bench.server);
        applyDefinitions(database, {"bench", manyRoutes(count, 0)});
        settle(database);
        std::vector<double> times;
        std::vector<double> stalls;
        for (int edition = 1; edition <= 5; ++edition) {
            const DefinitionsFile file{"bench", manyRoutes(count, edition)};
            stalls.push_back(
                longestStall(database, [&] { times.push_back(secondsOf([&] { applyDefinitions(database, file); })); }));
        }
        fmt::print("a one-line apply among {} channels and routes: {:.0f} ms, of which dispatch waits {:.0f} ms\n",
                   count, 1000 * medianOf(times), 1000 * medianOf(stalls));
    }
}

void measureWaitFilters(const Bench& bench) {
    const auto on = [](const char* field, const std::function<Json(int)>& entry) {
        return [=](const TestDatabase& database) {
            return 1000 * matchSeconds(database, [&](int n) { return Json{{field, Json::array({entry(n)})}}; });
        };
    };
    const auto sku = [](int n) { return Json("sku-" + std::to_string(n)); };
    const auto range = [](int n) { return Json{{"gte", 10 * n}, {"lt", 10 * n + 10}}; };
    const std::vector<double> times = bench.medians({on("sku", sku), on("item", sku), on("total", range)});
    fmt::print("200 events against 5,000 waits: {:.0f} ms on a value, {:.0f} ms on a list, {:.0f} ms on a range\n",
               times[0], times[1], times[2]);
}

} // namespace signalbox::bench
