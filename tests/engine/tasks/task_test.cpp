#include "tests/support/engine_helpers.h"

#include <future>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

namespace {

/// Holds a task at a point until the test lets it go.
struct Gate {
    void pass() {
        ++arrived;
        open.wait(false);
    }
    void release() {
        open = true;
        open.notify_all();
    }
    std::atomic<int> arrived = 0;
    std::atomic<bool> open = false;
};

} // namespace

class TaskTest : public QObject {
    Q_OBJECT

private slots:
    void finishedStepsAndEmitsAreNotRepeatedByARetry() {
        const TestDatabase database;
        applyText(database, "channels: {inbox: {kind: in_app}}");
        int charges = 0;
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .retry = {.backoff = 0s}, .run = [&](Context& ctx) {
                           Json charge = ctx.step("charge", [&] { return ++charges; });
                           ctx.emit("plain", "plain");
                           ctx.emit("keyed", "keyed", {}, {.dedupeKey = "k", .metadata = {{"b", 2}}});
                           ctx.deliver("tell", {"inbox", "hello"});
                           ctx.step("flaky", [&] {
                               if (ctx.attempt() < 3)
                                   throw std::runtime_error(std::string("not yet \xff"));
                           });
                           return charge;
                       }});
        const ExecutionId id = Client(database).invoke("t", {}, {.metadata = {{"a", 1}}});
        worker.drain();

        QCOMPARE(database.text("select state || result from signalbox.executions where id = $1", id), "completed1");
        QCOMPARE(database.text("select string_agg(name || metadata, ' ' order by seq) from signalbox.events"),
                 "plain{\"a\": 1} keyed{\"a\": 1, \"b\": 2}");
        QCOMPARE(database.count("dedupe_hits"), 0);
        QCOMPARE(database.count("effects"), 1);
        QCOMPARE(database.count("execution_errors where step = 'flaky'"), 2);
    }

    void retriesBackOffThenFailAndAnOperatorGoesOn() {
        const TestDatabase database;
        int tries = 0;
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .retry = {.attempts = 3, .backoff = 10min}, .run = [&](Context&) {
                           if (++tries < 4)
                               throw std::runtime_error("down");
                       }});
        const ExecutionId id = Client(database).invoke("t");
        for (const auto& [step, expected] :
             std::vector<std::pair<Duration, int>>{{0s, 1}, {9min, 1}, {4min, 2}, {19min, 2}, {7min, 3}}) {
            database.advanceClock(step);
            worker.drain();
            QCOMPARE(tries, expected);
        }
        QCOMPARE(database.text("select state || ' ' || error from signalbox.executions"), "failed down");
        QCOMPARE(QueueActions(database, "ana").retryExecutions({id}), 1);
        worker.drain();
        QCOMPARE(stateOf(database, id), "completed");
        QCOMPARE(database.number("select value from signalbox.counters where metric = 'executions.failed'"), 0);
    }

    void aTasksOwnHandlersDoNotSwallowASuspension() {
        const TestDatabase database;
        int caught = 0;
        Worker worker(database, {.concurrency = 1, .deliver = false});
        worker.define({.name = "careful", .run = [&](Context& ctx) {
                           try {
                               ctx.sleep("nap", 1h);
                           } catch (const std::exception&) {
                               ++caught;
                           }
                       }});
        worker.define({.name = "greedy", .run = [](Context& ctx) {
                           try {
                               ctx.sleep("nap", 1h);
                           } catch (...) {
                           }
                       }});
        Client(database).invoke("careful");
        Client(database).invoke("greedy");
        worker.drain();
        QCOMPARE(caught, 0);
        QCOMPARE(database.count("executions where state = 'waiting'"), 2);
        database.advanceClock(1h);
        worker.drain();
        QCOMPARE(database.count("executions where state = 'completed'"), 2);
    }

    void mistakesFailAtOnceAndSayWhy() {
        const TestDatabase database;
        const std::map<std::string, TaskFunction> mistakes{
            {"is used twice", [](Context& ctx) { ctx.step("a", [] {}), ctx.step("a", [] {}); }},
            {"there is no channel", [](Context& ctx) { ctx.deliver("a", {"nowhere"}); }},
            {"not a filterable field",
             [](Context& ctx) {
                 ctx.waitForEvent("a", {"e", {{"x", 1}}});
             }},
            {"cannot be stored", [](Context&) { return std::string("a\0", 2); }},
            {"too large", [](Context& ctx) { ctx.step("a", [] { return std::string(maxPayloadBytes, 'x'); }); }}};
        Worker worker(database, {.deliver = false});
        for (const auto& [name, run] : mistakes) {
            worker.define({.name = name, .run = run});
            Client(database).invoke(name);
        }
        worker.drain();
        QCOMPARE(database.count("executions where state = 'failed' and strpos(error, task) > 0"), 5);
        VERIFY_CONTAINS(errorOf<NotFound>([&] { Client(database).invoke("nothing"); }), "there is no task");
    }

    void aRepeatedInvokeReplacesInputUntilTheStart() {
        const TestDatabase database;
        Worker worker(database, {.queues = {"default"}, .deliver = false});
        worker.define({.name = "t", .run = [](Context& ctx) { return ctx.input(); }});
        const Client client(database);
        const std::string large(100'000, 'x');
        const ExecutionId first = client.invoke("t", 1, {.dedupeKey = "k"});
        QVERIFY(client.invoke("t", large, {.dedupeKey = "k"}) == first);
        const ExecutionId elsewhere = client.invoke("t", 3, {.dedupeKey = "k", .queue = "slow"});
        worker.drain();
        QVERIFY(client.invoke("t", 4, {.dedupeKey = "k"}) == first);
        QCOMPARE(database.count("executions where id = $1 and input = $2 and result = input", first, Json(large)), 1);
        QCOMPARE(stateOf(database, elsewhere), "ready");
    }

    void aPausedQueueAndARetiredTaskStartNothing() {
        const TestDatabase database;
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .event = "e", .queue = "mail", .run = [](Context&) {}});
        QueueActions(database, "ana").setQueuePaused("mail", true);
        Client(database).emit("e");
        worker.drain();
        QCOMPARE(database.number("select depth from signalbox.queue_status where name = 'mail'"), 1);
        database.query("select signalbox.remove_task('t')");
        Client(database).emit("e");
        QueueActions(database, "ana").setQueuePaused("mail", false);
        worker.drain();
        QCOMPARE(database.text("select string_agg(state, ' ') from signalbox.executions"), "completed");
    }

    void aWorkerThatLostItsExecutionRecordsNothing_data() {
        QTest::addColumn<QString>("takeAway");
        QTest::addColumn<QString>("state");
        QTest::newRow("cancelled") << "select signalbox.cancel_executions(array(select id from signalbox.executions))"
                                   << "cancelled";
        QTest::newRow("lease ran out") << "set local signalbox.fake_now = '2999-01-01';"
                                          "select signalbox.claim_jobs('other', null, '{t}', 1, '1h')"
                                       << "running";
    }
    void aWorkerThatLostItsExecutionRecordsNothing() {
        QFETCH(QString, takeAway);
        QFETCH(QString, state);
        const TestDatabase database;
        Gate gate;
        Worker worker(database, {.lease = 1h, .deliver = false});
        worker.define({.name = "t", .run = [&](Context& ctx) {
                           gate.pass();
                           ctx.emit("late", "late");
                       }});
        const ExecutionId id = Client(database).invoke("t");
        auto drained = std::async(std::launch::async, [&] { worker.drain(); });
        QVERIFY(eventually([&] { return gate.arrived == 1; }));
        database.connection()->script(takeAway.toStdString());
        gate.release();
        drained.get();
        QCOMPARE(stateOf(database, id), state);
        QCOMPARE(database.count("events") + database.count("execution_steps") + database.count("execution_errors"), 0);
    }

    void aLeaseIsRenewedWhileItsTaskRuns() {
        const TestDatabase database;
        Gate gate;
        Worker worker(database, {.concurrency = 1, .lease = 300ms, .deliver = false});
        worker.define({.name = "t", .run = [&](Context&) { gate.pass(); }});
        Client(database).invoke("t");
        worker.start();
        QVERIFY(eventually([&] { return gate.arrived == 1; }));
        const std::string first = database.text("select lease_until from signalbox.jobs").toStdString();
        const bool renewed =
            eventually([&] { return database.count("jobs where lease_until > $1 and lost_leases = 0", first) == 1; });
        gate.release();
        QVERIFY(renewed);
    }

    void aTaskThatKillsItsWorkersIsFailedInTheEnd() {
        const TestDatabase database;
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .run = [](Context&) {}});
        Client(database).invoke("t");
        for (int death = 0; death < 10; ++death)
            database.query("select signalbox.claim_jobs('dead', null, '{t}', 1, '0s')");
        worker.drain();
        VERIFY_CONTAINS(database.text("select error from signalbox.executions"), "10 workers in a row");
    }

    void shutdownFinishesTheStepAndHandsOverTheRest() {
        const TestDatabase database;
        std::atomic<int> firstSteps = 0;
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .run = [&](Context& ctx) {
                           ctx.step("one", [&] {
                               for (++firstSteps; !ctx.stopRequested();)
                                   std::this_thread::sleep_for(1ms);
                           });
                           ctx.step("two", [] {});
                       }});
        const ExecutionId id = Client(database).invoke("t");
        worker.start();
        QVERIFY(eventually([&] { return firstSteps == 1; }));
        worker.stop();
        QCOMPARE(stateOf(database, id), "ready");
        QCOMPARE(database.text("select string_agg(step, ' ') from signalbox.execution_steps"), "one");
        QCOMPARE(database.count("live_workers"), 0);
        worker.drain();
        QCOMPARE(stateOf(database, id), "completed");
        QCOMPARE(firstSteps.load(), 1);
    }

    void severalWorkersRunEachExecutionOnce() {
        const TestDatabase database;
        std::vector<std::atomic<int>> runs(5000);
        const Task task{.name = "t", .event = "e", .run = [&](Context& ctx) {
                            ++runs.at(static_cast<std::size_t>(ctx.input().asInt()));
                        }};
        std::vector<std::unique_ptr<Worker>> workers;
        for (int i = 0; i < 3; ++i) {
            workers.push_back(std::make_unique<Worker>(database, WorkerOptions{.deliver = false}));
            workers.back()->define(task);
            workers.back()->start();
        }
        database.query("select signalbox.emit_event('e', to_jsonb(n)) from generate_series(0, 4999) n");
        QVERIFY(eventually([&] { return database.count("execution_outcomes") == 5000; }));
        QVERIFY(std::ranges::all_of(runs, [](const auto& count) { return count == 1; }));
    }

    void aRunningWorkerStopsAtASchemaThatIsTooNew() {
        const TestDatabase database;
        Worker worker(database, {.deliver = false});
        auto running = std::async(std::launch::async, [&] { worker.run(); });
        QVERIFY(eventually([&] { return database.count("workers") == 1; }));
        database.query("insert into signalbox.migrations (version) values (9999)");
        VERIFY_CONTAINS(errorOf<SchemaMismatch>([&] { running.get(); }), "newer");
    }
};

SIGNALBOX_TEST(TaskTest);
#include "task_test.moc"
