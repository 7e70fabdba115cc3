#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// The bad week of the fault run leaves every public function open. These are the cases that need a particular moment.
class OpenTransactionTest : public QObject {
    Q_OBJECT

    /// A psql in which someone has gone to lunch.
    struct LeftOpen {
        LeftOpen(const Database& database, const std::string& sql) : psql(database.url()) {
            process = QString("process %1 ").arg(psql.query("select pg_backend_pid()").value().integer());
            psql.script("begin;" + sql);
        }
        Connection psql;
        QString process;
    };

    static bool statusSays(const TestDatabase& database, const QString& what, const QString& who) {
        return eventually([&] {
            return database.count("troubles where strpos(message, $1) > 0 and strpos(message, $2) > 0",
                                  what.toStdString(), who.toStdString()) > 0;
        });
    }

private slots:
    void onlyTheChannelThatIsBeingPausedWaits() {
        const TestDatabase database;
        Receiver down;
        Receiver healthy;
        down.answerAlways({.status = 400, .delay = 300ms});
        healthy.answerAlways({.delay = 1500ms});
        applyText(database, "channels: {down: {kind: webhook, url: '" + down.url() +
                                "'}, healthy: {kind: webhook, lease: 1s, url: '" + healthy.url() +
                                "'}}\nroutes: {r: {event: e, to: [down, healthy]}}");
        database.query("select signalbox.emit_event('e') from generate_series(1, 24)");
        Worker first(database);
        Worker second(database);
        first.start();
        second.start();
        QVERIFY(eventually([&] { return down.count() > 0; }));
        const LeftOpen lunch(database, "select signalbox.pause_channel('down', 'their deploy')");

        QVERIFY(eventually(
            [&] { return database.count("effects where channel = 'healthy' and status = 'pending'") == 0; }));
        QCOMPARE(database.count("effects where channel = 'healthy' and status = 'delivered'"), 24);
        QVERIFY(database.count("effects where channel = 'down' and status = 'pending' and owner is null") >= 8);
        QVERIFY(statusSays(database, "the channel down waits for", lunch.process));
    }

    void aLockedEffectKeepsNoOtherOutOfTheLedger() {
        const TestDatabase database;
        Receiver receiver;
        receiver.answerAlways(Answer::stall());
        applyText(database, "channels: {hook: {kind: webhook, url: '" + receiver.url() +
                                "'}}\nroutes: {r: {event: e, to: [hook]}}");
        database.query("select signalbox.emit_event('e') from generate_series(1, 8)");
        Worker worker(database);
        worker.start();
        QVERIFY(eventually([&] { return receiver.count() == 8; }));
        {
            const LeftOpen lunch(database, "select from signalbox.open_effects limit 1 for update");
            receiver.release();
            QVERIFY(eventually([&] { return database.count("effects where status = 'delivered'") == 7; }));
        }
        QVERIFY(eventually([&] { return database.count("effects where status = 'delivered'") == 8; }));
        QCOMPARE(receiver.count(), 8);
    }

    void stepsWaitForAHeldKeyWithoutAThread() {
        const TestDatabase database;
        applyText(database,
                  "workflows: {keyed: {steps: [{id: s, emit: e, dedupe_key: k}]}, free: {steps: [{id: s, emit: e}]}}");
        Worker worker(database);
        worker.start();
        {
            const LeftOpen lunch(database, "select signalbox.emit_event('e', p_dedupe_key => 'k')");
            database.query("select signalbox.invoke_task('keyed') from generate_series(1, 16)");
            QVERIFY(statusSays(database, "16 executions wait for a lock", lunch.process));
            const ExecutionId other = Client(database).invoke("free", {});
            QVERIFY(eventually([&] { return stateOf(database, other) == "completed"; }));
            worker.stop();
            QCOMPARE(database.count("execution_errors where error like 'it waits for a lock%'"), 16);
        }
        worker.start();
        QVERIFY(eventually([&] { return database.count("executions where state = 'completed'") == 17; }));
        QCOMPARE(database.count("troubles"), 0);
    }

    void aWaitThatWasNearlyCancelledTakesTheEarliestEvent() {
        const TestDatabase database;
        applyText(database, "workflows: {w: {steps: [{id: s, wait_for: e}]}}");
        const ExecutionId held = Client(database).invoke("w", {});
        const ExecutionId other = Client(database).invoke("w", {});
        Worker(database).drain();
        LeftOpen lunch(database, "select signalbox.cancel_executions('{" + held.text() + "}')");
        const EventId earliest = Client(database).emit("e", {});
        Worker(database).drain();
        QCOMPARE(stateOf(database, other), "completed");

        lunch.psql.script("rollback");
        Client(database).emit("e", {});
        Worker(database).drain();
        QCOMPARE(database.count("execution_steps where event_id = $1", earliest), 2);
    }

    void aCompletionThatIsBeingCancelledHoldsUpNoOther() {
        const TestDatabase database;
        std::atomic<bool> mayEnd = false;
        Worker worker(database);
        worker.define({.name = "t", .run = [&](Context&) { mayEnd.wait(false); }});
        database.query("select signalbox.invoke_task('t') from generate_series(1, 8)");
        worker.start();
        QVERIFY(eventually([&] { return database.count("executions where state = 'running'") == 8; }));
        {
            const LeftOpen lunch(
                database, "select signalbox.cancel_executions(array(select id from signalbox.executions limit 1))");
            mayEnd = true;
            mayEnd.notify_all();
            QVERIFY(eventually([&] { return database.count("executions where state = 'completed'") == 7; }));
        }
        QVERIFY(eventually([&] { return database.count("executions where state = 'completed'") == 8; }));
    }

    void aWorkerStopsThoughEveryTableIsLocked() {
        const TestDatabase database;
        Worker worker(database);
        worker.start();
        QVERIFY(eventually([&] { return database.count("workers") == 1; }));
        // All at once or none: to wait for the next while holding the first could deadlock with the worker.
        const LeftOpen lunch(database, "do $$ begin loop begin lock table signalbox.migrations, signalbox.workers,"
                                       " signalbox.queues, signalbox.channels nowait; return;"
                                       " exception when lock_not_available then end; end loop; end $$");
        database.waitUntilBlocked(3);
        worker.stop();
        QCOMPARE(database.count("events"), 0);
    }

    void anApplyNamesTheActionInItsWayAndDispatchGoesOn() {
        const TestDatabase database;
        const LeftOpen lunch(database, "select signalbox.retry_failed_effects('{}')");
        QString refusal;
        std::jthread apply([&] { refusal = errorOf<Conflict>([&] { applyText(database, "{}"); }); });
        database.waitUntilBlocked();
        Client(database).emit("e", {});
        QCOMPARE(database.number("select signalbox.run_matcher()"), 1);
        apply.join();
        VERIFY_CONTAINS(refusal, lunch.process);
    }
};

SIGNALBOX_TEST(OpenTransactionTest);
#include "open_transaction_test.moc"
