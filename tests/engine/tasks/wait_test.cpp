#include "tests/support/engine_helpers.h"
#include "tests/support/steps.h"

#include <future>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

namespace {

/// A task that waits twice for its invoice's payment, an hour each time, and returns the `n` of what it took.
struct Waiter {
    Waiter() {
        worker.define({.name = "paid",
                       .schema = Json::parse("{\"properties\": {\"invoice\": {\"type\": \"string\"}}}"),
                       .filterable = {"invoice"}});
        worker.define(
            {.name = "waiter", .event = "ordered", .run = [](Context& ctx) {
                 Json taken = Json::array();
                 for (const char* step : {"first", "second"}) {
                     const auto paid = ctx.waitForEvent(
                         step, {"paid", {{"invoice", ctx.input()["invoice"]}}, 1h, ctx.input()["later"] == Json(true)});
                     taken.push(paid ? paid->payload["n"] : Json());
                 }
                 return taken;
             }});
    }

    ExecutionId order(const std::string& invoice = "i") const {
        return client.invoke("waiter", {{"invoice", invoice}});
    }
    EventId pay(int n, const std::string& invoice = "i") const {
        return client.emit("paid", {{"invoice", invoice}, {"n", n}});
    }
    QString resultAfterTimeouts() {
        for (int wait = 0; wait < 2; ++wait) {
            worker.drain();
            database.advanceClock(2h);
        }
        worker.drain();
        return database.text("select string_agg(result::text, ' ') from signalbox.executions where task = 'waiter'");
    }
    QString takenByFirstStep() const {
        return database.text(
            "select string_agg(coalesce(event_id::text, 'timeout'), ' ') from signalbox.execution_steps "
            "where step = 'first'");
    }

    TestDatabase database;
    Client client{database};
    Worker worker{database, {.deliver = false}};
};

} // namespace

class WaitTest : public QObject {
    Q_OBJECT

private slots:
    void aRepeatedKeyTriggersAndResumesOnce() {
        Waiter w;
        w.worker.define({.name = "listener", .event = "paid", .run = [](Context&) {}});
        w.order();
        w.worker.drain();
        for (int n = 1; n <= 2; ++n) {
            w.client.emit("paid", {{"invoice", "i"}, {"n", n}}, {.dedupeKey = "k"});
            w.worker.drain();
        }
        QCOMPARE(w.resultAfterTimeouts(), "[1, null]");
        QCOMPARE(w.database.count("executions where task = 'listener'"), 1);
    }

    void aWaitLooksBackToItsOwnEventAndNoFurther() {
        Waiter w;
        w.database.advanceClock(1s); // One time for all of them: insertion order decides.
        w.pay(1);
        w.client.emit("ordered", {{"invoice", "i"}});
        w.pay(2, "other");
        w.pay(3);
        w.pay(4);
        w.pay(5);
        QCOMPARE(w.resultAfterTimeouts(), "[3, 4]");
    }

    void aLongLookBackTakesSeveralRoundsAndStillFindsTheEarliest() {
        Waiter w;
        w.database.query("select signalbox.set_queue_paused('default', true)");
        w.order();
        w.pay(1);
        for (int batch = 0; batch < 3; ++batch)
            w.database.query("select count(*) from signalbox.emit_events('paid', array_fill('{}'::jsonb, '{11000}'))");
        w.pay(2);
        w.worker.drain();
        w.database.query("select signalbox.set_queue_paused('default', false)");
        w.database.query(beginWait("input::jsonb", "'1h'", "signalbox.claim_jobs('test', null, '{waiter}', 1, '1h')"));
        w.database.query("select signalbox.run_matcher()");
        QCOMPARE(w.database.count("new_waits"), 1);
        QCOMPARE(w.resultAfterTimeouts(), "[1, 2]");
    }

    void indexingStopsWithoutWaitsAndTheNextWaitCatchesUp() {
        Waiter w;
        w.order();
        QCOMPARE(w.resultAfterTimeouts(), "[null, null]");
        w.database.advanceClock(std::chrono::days(1));
        drainWithoutSending(w.database);
        QCOMPARE(w.database.count("filter_shapes where lookback_from is not null"), 0);
        w.client.emit("ordered", {{"invoice", "i"}});
        w.pay(1);
        w.resultAfterTimeouts();
        QCOMPARE(w.database.count("executions where result = '[1, null]'"), 1);
    }

    void aWaitCanBeLimitedToLaterEvents() {
        Waiter w;
        w.client.emit("ordered", {{"invoice", "i"}, {"later", true}});
        w.pay(1);
        w.worker.drain();
        w.pay(2);
        QCOMPARE(w.resultAfterTimeouts(), "[2, null]");
    }

    void oneEventResumesEveryWaitAndTwoEventsResumeEachOnce() {
        Waiter w;
        w.order();
        w.order();
        w.worker.drain();
        w.client.emitEvents("paid", {{Json{{"invoice", "i"}, {"n", 1}}}, {Json{{"invoice", "i"}, {"n", 2}}}});
        QCOMPARE(w.resultAfterTimeouts(), "[1, 2] [1, 2]");
    }

    // Capitals begin a transaction and do the work, small letters commit it: Emit, Register, Dispatch, Look back.
    // D and L exclude each other, so they do not overlap; nothing else is ruled out.
    void noInterleavingLosesAWakeUp() {
        Waiter w;
        std::map<char, std::unique_ptr<Connection>> connections;
        for (const char actor : std::string("ERDL"))
            connections[actor] = std::make_unique<Connection>(w.database.url());

        int orders = 0;
        std::string order = "DELRdelr";
        do {
            const auto at = [&](char letter) { return order.find(letter); };
            if (at('E') > at('e') || at('R') > at('r') || at('D') > at('d') || at('L') > at('l') ||
                !(at('d') < at('L') || at('l') < at('D')))
                continue;
            const std::string invoice = std::to_string(++orders);
            const ExecutionId execution = w.order(invoice);
            w.database.query("update signalbox.jobs set token = 1 where execution_id = $1", execution);
            for (const char letter : order) {
                Connection& connection = *connections[static_cast<char>(std::toupper(letter))];
                connection.script(std::isupper(letter) != 0 ? "begin" : "commit");
                if (letter == 'E')
                    w.client.emit(connection, "paid", {{"invoice", invoice}});
                else if (letter == 'R')
                    connection.query(beginWait("$2::jsonb", "null", "(values ($1::uuid, 1)) job(execution_id, token)"),
                                     execution, Json{{"invoice", invoice}});
                else if (letter == 'D' || letter == 'L')
                    connection.query(letter == 'D' ? "select signalbox.dispatch_events()"
                                                   : "select signalbox.look_back()");
            }
            w.database.query("select signalbox.run_matcher()");
            QVERIFY2(w.database.count("waits") == 0, order.c_str());
        } while (std::ranges::next_permutation(order).found);
        QCOMPARE(orders, 840);
    }

    void anEventBeforeTheDeadlineWinsWhileDispatchIsStopped() {
        Waiter w;
        w.order();
        w.worker.drain();
        QueueActions(w.database, "ana").setQueuePaused("internal", true);
        w.pay(1);
        w.database.advanceClock(2h);
        w.worker.drain();
        QCOMPARE(w.database.count("events where dispatched_at is null"), 1);
        QueueActions(w.database, "ana").setQueuePaused("internal", false);
        QCOMPARE(w.resultAfterTimeouts(), "[1, null]");
    }

    void anEventAfterTheDeadlineLosesEvenIfTheTimeoutIsLate() {
        Waiter w;
        w.order();
        w.worker.drain();
        w.database.advanceClock(2h);
        w.pay(1);
        w.database.query("select signalbox.dispatch_events()");
        QCOMPARE(w.resultAfterTimeouts(), "[null, 1]");
    }

    void racingEndsEndAWaitOnce_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        const QString dispatch = "select signalbox.dispatch_events(1)";
        const QString expire = "select signalbox.expire_waits('9999-01-01')";
        QTest::newRow("two dispatchers") << dispatch << dispatch;
        QTest::newRow("event, then timeout") << dispatch << expire;
        QTest::newRow("timeout, then event") << expire << dispatch;
    }
    void racingEndsEndAWaitOnce() {
        QFETCH(QString, first);
        QFETCH(QString, second);
        Waiter w;
        w.order();
        w.worker.drain();
        const EventId earliest = w.pay(1);
        w.pay(2);

        Connection connection(w.database.url());
        std::future<Result> loser;
        Transaction transaction(connection);
        connection.query(first.toStdString());
        loser = std::async(std::launch::async, [&] { return w.database.query(second.toStdString()); });
        w.database.waitUntilBlocked();
        transaction.commit();
        loser.get();
        QCOMPARE(w.takenByFirstStep(), earliest.text().c_str());
        QCOMPARE(w.database.count("jobs"), 1);
    }

    void aWaitSurvivesARestartOfEverything() {
        TestServer server;
        const TestDatabase database(server);
        applyText(database, "workflows: {w: {event: a, steps: [{id: w, wait_for: b}]}}");
        Client(database).emit("a");
        drainWithoutSending(database);
        server.cluster().stop("immediate");
        server.start();
        const Database afterwards(database.url());
        Client(afterwards).emit("b");
        drainWithoutSending(afterwards);
        QCOMPARE(afterwards.query("select state from signalbox.executions").value().text().c_str(), "completed");
    }

    void aCancelledExecutionLeavesNoSubscription() {
        Waiter w;
        const ExecutionId id = w.order();
        w.worker.drain();
        QCOMPARE(QueueActions(w.database, "ana").cancelExecutions({id, ExecutionId::generate()}), 1);
        QCOMPARE(stateOf(w.database, id), "cancelled");
        // What is left is the task's trigger.
        QCOMPARE(w.database.count("event_subscriptions"), 1);
        QCOMPARE(w.database.count("event_subscription_constraints"), 1);
        QCOMPARE(w.database.number("select value from signalbox.counters where metric = 'waits'"), 0);
    }

    void anOperatorResumesWithANearMissAndTimesOut() {
        Waiter w;
        const ExecutionId id = w.order("inv-4711");
        w.worker.drain();
        const EventId mistyped = w.pay(1, "INV-4711");
        w.pay(2, "inv-9000");
        w.worker.drain();
        const Result nearest = w.database.query("select * from signalbox.near_misses($1, 1)", id);
        QVERIFY(nearest.value().id<EventId>() == mistyped);
        QCOMPARE(nearest[0]["differences"].json().items().at(0)["actual"].text().c_str(), "INV-4711");

        const QueueActions actions(w.database, "ana");
        const std::int64_t firstWait = w.database.number("select id from signalbox.waits");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { actions.resumeWait(id, "first", w.client.emit("other")); }),
                        "waits for paid");
        actions.resumeWait(id, "first", mistyped);
        w.worker.drain();
        VERIFY_CONTAINS(errorOf<Conflict>([&] { actions.resumeWait(id, "first", mistyped); }), "not waiting");
        QCOMPARE(actions.timeOutWaits({firstWait}), 0);
        QCOMPARE(actions.timeOutWaits({w.database.number("select id from signalbox.waits")}), 1);
        w.worker.drain();
        QCOMPARE(w.database.text("select result from signalbox.executions"), "[1, null]");
        QCOMPARE(w.database.count("audit_log where actor = 'ana'"), 2);
    }
};

SIGNALBOX_TEST(WaitTest);
#include "wait_test.moc"
