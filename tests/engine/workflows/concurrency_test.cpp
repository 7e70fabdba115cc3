#include "signalbox/tasks/task.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// `concurrency` and `priority`.
class ConcurrencyTest : public QObject {
    Q_OBJECT

    static QString limited(const QString& concurrency = "    concurrency: {limit: 1, by: '{{event.payload.key}}'}\n") {
        return "workflows:\n  w:\n    event: go\n" + concurrency +
               "    steps: [{id: a, emit: begun, payload: '{{event.payload}}'}, {id: b, sleep: 1h}, {id: c, sleep: "
               "'{{event.payload.more}}'}]\n";
    }
    static void go(const RoutedRig& rig, const char* key, int number, const char* more = "0s") {
        rig.happen("go", Json{{"key", key}, {"n", number}, {"more", more}}.dump());
    }
    static QString begun(const RoutedRig& rig) {
        rig.drain();
        return rig.text("select string_agg(payload ->> 'n', ' ' order by payload -> 'n') from signalbox.events where "
                        "name = 'begun'");
    }
    static ExecutionId numbered(const RoutedRig& rig, int number) {
        return rig.query("select id from signalbox.executions where input ->> 'n' = $1", number)
            .value()
            .id<ExecutionId>();
    }

private slots:
    void aSlotIsHeldThroughWaitsAndFreedByAnyEnd() {
        const RoutedRig rig;
        rig.define(limited());
        go(rig, "a", 1);
        go(rig, "a", 2, "never");
        for (int number = 3; number <= 6; ++number)
            go(rig, "a", number);
        go(rig, "b", 7);
        QCOMPARE(begun(rig), "1 7");
        const QString trace = traceText(rig, ExecutionFilter{.execution = numbered(rig, 4)});
        VERIFY_CONTAINS(trace, "concurrency key \"a\", with 2 before it in line");
        VERIFY_CONTAINS(trace, "It waits behind");
        QCOMPARE(rig.count("findings() where level = 'failing'"), 0);

        rig.advanceClock(61min);
        QCOMPARE(begun(rig), "1 2 7");
        rig.advanceClock(61min);
        QCOMPARE(begun(rig), "1 2 3 7");
        QCOMPARE(stateOf(rig, numbered(rig, 2)), "failed");
        rig.query("select signalbox.cancel_executions($1)", std::vector{numbered(rig, 3), numbered(rig, 4)});
        rig.query("select signalbox.retry_executions($1)", std::vector{numbered(rig, 4)});
        QCOMPARE(begun(rig), "1 2 3 5 7");
    }

    void aCrashLeaksNoSlot() {
        const RoutedRig rig;
        rig.define(limited());
        go(rig, "a", 1);
        go(rig, "a", 2);
        rig.query("select signalbox.run_matcher()");
        QCOMPARE(rig.count("claim_jobs('dead', null, '{}', 10, '30s')"), 1);
        rig.advanceClock(1min);
        QCOMPARE(begun(rig), "1");
        rig.advanceClock(61min);
        QCOMPARE(begun(rig), "1 2");
    }

    void aChangeOfTheLimitCountsThoseThatAreLive() {
        const RoutedRig rig;
        rig.define(limited(""));
        go(rig, "a", 1);
        rig.drain();
        rig.define(limited());
        for (int number = 2; number <= 4; ++number)
            go(rig, "a", number);
        QCOMPARE(begun(rig), "1");
        rig.define(limited().replace("limit: 1", "limit: 2"));
        QCOMPARE(begun(rig), "1 2");
        rig.define(limited(""));
        QCOMPARE(begun(rig), "1 2 3 4");
    }

    void twoWorkersKeepTheLimitAndTheOrderAndABlockedKeyStarvesNoOther() {
        const RoutedRig rig;
        std::mutex mutex;
        std::map<std::string, std::vector<std::int64_t>> order;
        std::map<std::string, int> running;
        int most = 0;
        const Task task{.name = "t",
                        .event = "go",
                        .run =
                            [&](Context& context) {
                                const std::string key = context.input()["key"].text();
                                context.step("enter", [&] {
                                    const std::lock_guard lock(mutex);
                                    most = std::max(most, ++running[key]);
                                    order[key].push_back(context.input()["n"].asInt());
                                });
                                context.sleep("work", key == "blocked" ? Duration(1h) : 0ms);
                                context.step("leave", [&] {
                                    const std::lock_guard lock(mutex);
                                    --running[key];
                                });
                            },
                        .concurrency = Concurrency{1, "{{event.payload.key}}"}};
        Worker one(rig), other(rig);
        one.define(task);
        other.define(task);
        rig.query("select signalbox.emit_events('go', array(select jsonb_build_object('key', 'blocked', 'n', n) from "
                  "generate_series(1, 6000) n))");
        one.start();
        other.start();
        for (int number = 0; number < 120; ++number)
            go(rig, std::to_string(number % 6).c_str(), number);
        QVERIFY(eventually([&] { return rig.count("execution_outcomes") == 120; }));
        const std::lock_guard lock(mutex);
        QCOMPARE(most, 1);
        QCOMPARE(order["blocked"].size(), 1U);
        for (const auto& [key, numbers] : order)
            QVERIFY(std::ranges::is_sorted(numbers));
    }

    void aHigherPriorityGoesFirst() {
        const RoutedRig rig;
        rig.define("workflows:\n  low: {event: l, priority: -1, steps: &s [{id: s, sleep: 1h}]}\n  usual: {event: u, "
                   "steps: *s}\n"
                   "  high: {event: h, priority: 10, steps: *s}\n");
        for (const char* name : {"l", "u", "h"}) {
            rig.happen(name);
            rig.query("select signalbox.run_matcher()");
        }
        for (const char* task : {"high", "usual", "low"})
            QCOMPARE(rig.text("select task from signalbox.claim_jobs('w', null, '{}', 1, '1h')"), task);
    }
};

SIGNALBOX_TEST(ConcurrencyTest);
#include "concurrency_test.moc"
