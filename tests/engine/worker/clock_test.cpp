#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class ClockTest : public QObject {
    Q_OBJECT

    static std::string hook(const Receiver& receiver, const std::string& settings) {
        return "channels: {hook: {kind: webhook, url: '" + receiver.url() + "', " + settings +
               "}}\nroutes: {r: {event: e, to: [hook]}}";
    }

private slots:
    void aWaitGoesByTheOrderOfEmits_data() {
        QTest::addColumn<int>("stepBeforePayment");
        QTest::addColumn<int>("stepAfterPayment");
        QTest::addColumn<bool>("waitsFirst");
        QTest::newRow("back, looking back") << -2 << 0 << false;
        QTest::newRow("back, waiting") << -2 << 0 << true;
        QTest::newRow("ahead of the deadline, and corrected") << 7200 << -7200 << false;
    }
    void aWaitGoesByTheOrderOfEmits() {
        QFETCH(int, stepBeforePayment);
        QFETCH(int, stepAfterPayment);
        QFETCH(bool, waitsFirst);
        const TestDatabase database;
        applyText(database, "workflows: {w: {event: ordered, steps: [{id: payment, wait_for: paid, timeout: 1h}]}}");
        database.advanceClock(1h);
        Client(database).emit("paid", {{"for", "an earlier order"}});
        database.advanceClock(-1h);
        Client(database).emit("ordered", {});
        if (waitsFirst)
            Worker(database).drain();
        database.advanceClock(std::chrono::seconds(stepBeforePayment));
        const EventId payment = Client(database).emit("paid", {});
        database.advanceClock(-1s);
        Client(database).emit("paid", {{"for", "a later order"}});
        database.advanceClock(std::chrono::seconds(stepAfterPayment));
        Worker(database).drain();
        QCOMPARE(database.count("execution_steps where event_id = $1", payment), 1);
    }

    void aChannelAndMaintenanceGoOnAfterTheClockWasAhead() {
        const TestDatabase database;
        const Receiver receiver;
        applyText(database, hook(receiver, "rate_limit: 1/s"));
        database.advanceClock(1h);
        Client(database).emit("e", {});
        Client(database).emit("e", {});
        Worker worker(database);
        worker.start();
        QVERIFY(eventually([&] { return database.count("effects where status = 'delivered'") == 1; }));
        QVERIFY(eventually([&] { return database.count("queues where next_maintenance_at is null") == 0; }));

        database.advanceClock(-1h);
        QVERIFY(eventually(
            [&] { return database.count("queues where next_maintenance_at > signalbox.now() + '24h'") == 0; }));
        database.advanceClock(1s);
        QVERIFY(eventually([&] { return receiver.count() == 2; }));
    }

    void aTimerThatWasSetAheadStartsAgainAndOthersStay() {
        const TestDatabase database;
        applyText(database,
                  "workflows: {nap: {steps: [{id: s, sleep: 2d}]}, wait: {steps: [{id: s, wait_for: e, timeout: 2d}]},"
                  " quick: {steps: [{id: s, emit: done}]}}");
        for (const Duration step : {0h, 5h}) {
            database.advanceClock(step);
            Client(database).invoke("nap", {});
            Client(database).invoke("wait", {});
            Worker(database).drain();
        }
        const ExecutionId quick = Client(database).invoke("quick", {});
        database.advanceClock(-4h);
        Worker(database).drain();
        QCOMPARE(stateOf(database, quick), "completed");
        QCOMPARE(database.text(
                     "select string_agg((at - signalbox.now())::text, ', ' order by at)"
                     " from (select run_at from signalbox.jobs union all select deadline from signalbox.waits) t(at)"),
                 "1 day 23:00:00, 1 day 23:00:00, 2 days, 2 days");
    }

    void aReceiverIsVouchedForOnlySoLong_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<int>("hours");
        QTest::addColumn<QString>("status");
        QTest::newRow("within a day") << "" << 23 << "delivered";
        QTest::newRow("30 days") << "" << 720 << "ambiguous";
        QTest::newRow("shorter") << ", idempotent_for: 1h" << 2 << "ambiguous";
        QTest::newRow("longer") << ", idempotent_for: 60d" << 720 << "delivered";
    }
    void aReceiverIsVouchedForOnlySoLong() {
        QFETCH(QString, setting);
        QFETCH(int, hours);
        QFETCH(QString, status);
        const TestDatabase database;
        Receiver receiver;
        receiver.answerNext(Answer::hangUp());
        applyText(database, hook(receiver, "idempotent: true, retry: [10m]" + setting.toStdString()));
        Client(database).emit("e", {});
        Worker(database).drain();
        database.advanceClock(std::chrono::hours(hours));
        Worker(database).drain();
        QCOMPARE(database.text("select status from signalbox.effects"), status);
        QCOMPARE(receiver.count(), status == "delivered" ? 2 : 1);
        if (status == "delivered")
            return;
        VERIFY_CONTAINS(database.text("select reason from signalbox.effects"), "idempotent_for");
        database.query("select signalbox.resolve(effect_key, 'resend', 'not in their log') from signalbox.effects");
        Worker(database).drain();
        QCOMPARE(database.text("select status from signalbox.effects"), "delivered");
    }

    void aTimeWithoutTheVouchingIsRefused() {
        const TestDatabase database;
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { applyText(database, hook(Receiver(), "idempotent_for: 1h")); }),
                        "would be ignored without idempotent: true");
    }
};

SIGNALBOX_TEST(ClockTest);
#include "clock_test.moc"
