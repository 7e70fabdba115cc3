#include "tests/bench/engine/comparison.h"
#include "tests/bench/engine/counting_receiver.h"

#include <semaphore>

namespace signalbox::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// The median milliseconds from where a task begins a step to where it goes on after it, with nothing else to do.
double roundTrip(const TestDatabase& database, const std::function<void(Context&)>& step) {
    std::binary_semaphore hasReturned(0);
    std::optional<Clock::time_point> leftAt;
    std::vector<double> samples(200);
    Clock::duration took{};
    Worker worker(database);
    worker.define({.name = "child", .run = [](Context&) {}});
    worker.define({.name = "parent", .run = [&](Context& context) {
                       leftAt = leftAt.value_or(Clock::now());
                       step(context);
                       took = Clock::now() - std::exchange(leftAt, {}).value();
                       hasReturned.release();
                   }});
    worker.start();
    for (double& sample : samples) {
        std::this_thread::sleep_for(Duration(25));
        Client(database).invoke("parent");
        hasReturned.acquire();
        sample = std::chrono::duration<double, std::milli>(took).count();
    }
    return medianOf(samples);
}

} // namespace

void measureSteps(const Bench& bench) {
    const auto rateOf = [](int count, int steps, int concurrency = WorkerOptions().concurrency) {
        return [=](const TestDatabase& database) {
            Worker worker(database, {.concurrency = concurrency});
            worker.define({.name = "task", .run = [steps](Context& context) {
                               for (int step = 0; step < steps; ++step)
                                   context.step("step" + std::to_string(step), [] { return 1; });
                           }});
            database.query("select count(signalbox.invoke_task('task')) from generate_series(1, $1)", count);
            settle(database);
            const double seconds = secondsOf([&] { worker.drain(); });
            expectCount(database, "executions where state = 'completed'", count);
            expectCount(database, "execution_steps", count * steps);
            return count / seconds;
        };
    };
    const std::vector<double> rates = bench.medians({rateOf(50'000, 0), rateOf(50'000, 1), rateOf(50'000, 1, 64)});
    fmt::print("C++ tasks: {:.0f}/s empty; {:.0f}/s with one step, which is {:.0f}% (target 33%); {:.0f}/s with one "
               "step and 64 at a time, which is {:.0f}%\n",
               rates[0], rates[1], 100 * rates[1] / rates[0], rates[2], 100 * rates[2] / rates[0]);
}

void measureRoundTrips(const Bench& bench) {
    const auto toChild = [](const TestDatabase& database) {
        return roundTrip(database, [](Context& context) { context.invoke("hop", "child", Json::object()); });
    };
    const auto toService = [](const TestDatabase& database) {
        const CountingReceiver receiver;
        applyDefinitions(database, {"bench", "channels: {service: {kind: webhook, url: '" + receiver.url() + "'}}"});
        return roundTrip(database, [](Context& context) { context.call("hop", {.channel = "service"}); });
    };
    const std::vector<double> times = bench.medians({emitToStart, toChild, toService});
    fmt::print(
        "when idle: {:.2f} ms from an emit to its task; {:.2f} ms to a child and back, which is {:.2f} times that; "
        "{:.2f} ms for a call, which is {:.2f} times (target 1)\n",
        times[0], times[1], times[1] / times[0], times[2], times[2] / times[0]);
}

} // namespace signalbox::bench
