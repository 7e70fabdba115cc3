#include "signalbox/oversight/queries/status.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class HealthTest : public QObject {
    Q_OBJECT

    static QString verdict(const TestDatabase& database) { return database.text("select signalbox.verdict()"); }
    static QString findings(const TestDatabase& database) {
        return database.text("select coalesce(string_agg(concat_ws(' ', level, kind, subject, count), '; '), '')"
                             " from signalbox.findings()");
    }
    static void emitMany(const TestDatabase& database, const char* name, int count) {
        database.query("select count(*) from signalbox.emit_events($1, array_fill('{}'::jsonb, array[$2::int]))", name,
                       count);
    }
    static void pretendAWorker(const TestDatabase& database) {
        database.query("select signalbox.report_worker('w', '{}', null, '{}')");
    }
    static void applyHook(const TestDatabase& database, const Receiver& receiver, const std::string& more) {
        applyText(database, "channels: {hook: {kind: webhook, url: '" + receiver.url() + "', " + more +
                                "}}\nroutes: {r: {event: e, to: [hook]}}");
    }

private slots:
    void noWorkerIsFailingOnlyWhileWorkIsDue_data() {
        QTest::addColumn<QString>("event");
        QTest::addColumn<int>("hoursLater");
        QTest::newRow("an effect") << "sends" << 0;
        QTest::newRow("a sleep that has ended") << "sleeps" << 2;
        QTest::newRow("a wait that has timed out") << "waits" << 2;
    }
    void noWorkerIsFailingOnlyWhileWorkIsDue() {
        QFETCH(QString, event);
        QFETCH(int, hoursLater);
        const TestDatabase database;
        applyText(database, "channels: {box: {kind: in_app}}\nroutes: {r: {event: sends, to: [box]}}\nworkflows:\n"
                            "  a: {event: sleeps, steps: [{id: s, sleep: 1h}]}\n"
                            "  b: {event: waits, steps: [{id: s, wait_for: never, timeout: 1h}]}");
        QCOMPARE(verdict(database), "ok");
        Client(database).emit(event.toStdString());
        QCOMPARE(findings(database), "failing no_worker 1");
        drainWithoutSending(database);
        QCOMPARE(verdict(database), hoursLater > 0 ? "ok" : "failing");
        database.advanceClock(std::chrono::hours(hoursLater));
        QCOMPARE(findings(database), "failing no_worker 1");
        Worker(database).drain();
        QCOMPARE(verdict(database), "ok");
    }

    void aChannelThatRejectsEverythingIsFailingAndFirstAmong300() {
        const TestDatabase database;
        Receiver receiver;
        receiver.setScript([](const ReceivedRequest& request) {
            return Answer{request.target == "/zz" ? 403 : 200, "blocked"};
        });
        std::string channels = "channels:\n  zz: {kind: webhook, pause_after: 0, url: '" + receiver.url("/zz") + "'}\n";
        for (int number = 0; number < 299; ++number)
            channels += "  c" + std::to_string(number) + ": {kind: in_app}\n";
        applyText(database, channels + "routes: {r: {event: e, to: [c1, zz]}}");
        emitMany(database, "e", 4);
        Worker(database).drain();
        QCOMPARE(findings(database), "attention failed_effects zz 4");
        emitMany(database, "e", 2);
        Worker(database).drain();

        LibpqReader reader(database);
        EngineStatus status;
        reader.snapshot([&] { status = EngineStatus::read(reader); });
        QVERIFY(status.verdict() == Verdict::Failing);
        QCOMPARE(
            status.findings.at(0).message.c_str(),
            "zz is failing: 6 attempts in a row did not deliver; the last: the receiver answered HTTP 403: blocked");
        QVERIFY(status.findings.at(0).since.has_value());
        QCOMPARE(status.channels.at(0).name.c_str(), "zz");
        QVERIFY(status.channels.at(0).state == FlowState::Failing);

        database.advanceClock(2h);
        QCOMPARE(findings(database), "attention failed_effects zz 6");
        database.query("select signalbox.acknowledge_problems(array(select id from signalbox.problems))");
        QCOMPARE(verdict(database), "ok");
    }

    void oneDeliveryOrSettlingEverythingEndsFailing() {
        for (const bool delivers : {true, false}) {
            const TestDatabase database;
            Receiver receiver;
            receiver.answerAlways(Answer::hangUp());
            applyHook(database, receiver, "pause_after: 0");
            emitMany(database, "e", 5);
            Worker(database).drain();
            QCOMPARE(findings(database), "failing channel_failing hook 5; attention ambiguous hook 5");
            if (delivers) {
                receiver.answerAlways({});
                emitMany(database, "e", 1);
                Worker(database).drain();
            } else {
                database.query("select signalbox.resolve(effect_key, 'delivered', 'seen') from signalbox.effects");
            }
            QCOMPARE(findings(database), delivers ? "attention ambiguous hook 5" : "");
        }
    }

    void aPauseIsFailingOnlyIfNobodyChoseIt() {
        const TestDatabase database;
        Receiver receiver;
        receiver.answerAlways({410});
        applyHook(database, receiver, "concurrency: 1");
        emitMany(database, "e", 3);
        Worker(database).drain();
        QCOMPARE(findings(database), "failing channel_paused hook 2; attention failed_effects hook 1");
        database.query("select signalbox.pause_channel('hook', 'moving house', 'ana'),"
                       " signalbox.set_queue_paused('internal', true)");
        emitMany(database, "e", 7);
        QCOMPARE(findings(database), "attention queue_paused internal 7; attention channel_paused hook 2; "
                                     "attention failed_effects hook 1");
        QCOMPARE(database.count("findings() where since is null"), 0);
    }

    void workThatIsDueAndDoesNotMoveIsFailingWithAWorkerToo() {
        const TestDatabase database;
        const Receiver receiver;
        applyHook(database, receiver, "concurrency: 1");
        {
            Worker gone(database);
            gone.define({.name = "report", .event = "day.ended", .run = [](Context&) {}});
        }
        emitMany(database, "e", 2);
        emitMany(database, "day.ended", 3);
        drainWithoutSending(database);
        emitMany(database, "other", 4);
        pretendAWorker(database);
        QCOMPARE(verdict(database), "ok");
        database.advanceClock(2min);
        pretendAWorker(database);
        QCOMPARE(findings(database), "failing queue_stalled internal 4; failing task_unserved report 3; "
                                     "failing channel_stalled hook 2");
    }

    void aBusyWorkersOwnLocksAreNoFinding() {
        const TestDatabase database;
        applyText(database, "channels: {box: {kind: in_app}}\nroutes: {r: {event: e, to: [box]}}");
        Worker worker(Database(database.url()));
        worker.start();
        const std::jthread emitter([&](const std::stop_token& stop) {
            while (!stop.stop_requested())
                Client(database).emit("e");
        });
        for (int look = 0; look < 1000; ++look)
            QCOMPARE(database.text("select min(message) from signalbox.troubles where kind = 'lock'"), "");
    }

    void aBacklogThatMovesOnlyAsksForAttention() {
        const TestDatabase database;
        const Receiver receiver;
        applyHook(database, receiver, "rate_limit: 1/1h");
        emitMany(database, "e", 3);
        database.query("select signalbox.dispatch_events()");
        database.query("update signalbox.channel_states set next_send_at = now() + interval '1 hour'");
        emitMany(database, "other", 1);
        emitMany(database, "other", 1);
        database.advanceClock(10min);
        database.query("select signalbox.dispatch_events(1)");
        pretendAWorker(database);
        QCOMPARE(findings(database), "attention channel_behind hook 3; attention queue_behind internal 1");
    }
};

SIGNALBOX_TEST(HealthTest);
#include "health_test.moc"
