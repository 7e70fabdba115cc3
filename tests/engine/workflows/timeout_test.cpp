#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/open_work.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class TimeoutTest : public QObject {
    Q_OBJECT

    static QString with(const QString& workflow) {
        return "channels: {pager: {kind: webhook, url: URL/pager, pause_after: 0, retry: [1h]}, mail: {kind: webhook, "
               "url: URL/mail},"
               " inbox: {kind: in_app}}\nworkflows:\n  w: {event: go, " +
               workflow + "}\n  kid: {steps: [{id: s, sleep: 2h}]}";
    }
    static QString paging() {
        return with("steps: [{id: page, call: pager, timeout: 5m}, {id: other, if: {steps.page.status: [{not: "
                    "delivered}]}, call: inbox}],"
                    " result: ['{{steps.page.status}}', '{{steps.other.skipped}}']");
    }
    static void retryAll(const RoutedRig& rig) {
        rig.query("select signalbox.retry_executions(array(select id from signalbox.executions where task = 'w'))");
        rig.drain();
    }

private slots:
    void aCallThatWasNotSentInTimeIsDiscarded() {
        RoutedRig rig;
        rig.define(paging());
        rig.receiver.answerNext({429});
        rig.happen("go");
        rig.drain();
        rig.query("select signalbox.pause_channel('pager', 'down')");
        rig.pass(4min);
        QCOMPARE(rig.endings("w"), "waiting");
        QCOMPARE(rig.text("select waits_for from signalbox.open_work where kind = 'execution'"), "reply");
        rig.pass(2min);
        QCOMPARE(rig.endings("w"), "[\"timed_out\", false]");
        QCOMPARE(rig.statuses(), "discarded delivered");
    }

    void aCallIsNotSentAfterItsTimeoutThoughItsQueueIsPaused() {
        const RoutedRig rig;
        rig.define(paging());
        rig.happen("go");
        drainWithoutSending(rig);
        rig.query("select signalbox.set_queue_paused('default', true)");
        rig.pass(1h);
        QCOMPARE(rig.receiver.count(), 0);
        QCOMPARE(rig.statuses(), "discarded");
    }

    void aCallThatMayHaveArrivedStaysAPersons() {
        RoutedRig rig;
        rig.define(paging());
        rig.receiver.answerNext(Answer::hangUp());
        rig.happen("go");
        rig.drain();
        rig.pass(6min);
        QCOMPARE(rig.endings("w"), "[\"ambiguous\", false]");
        QCOMPARE(rig.statuses(), "ambiguous delivered");
    }

    void aCallUnderWayAtItsTimeoutGetsNoFurtherAttempt() {
        RoutedRig rig;
        rig.define(paging().replace("5m", "300ms").replace("[1h]", "[10ms]"));
        rig.receiver.answerNext({.status = 429, .delay = 2500ms});
        rig.happen("go");
        Worker worker(rig);
        worker.start();
        QVERIFY(eventually([&] { return rig.statuses() == "discarded delivered"; }));
        QCOMPARE(rig.endings("w"), "[\"ambiguous\", false]");
        QCOMPARE(rig.receiver.count(), 1);
    }

    void whoeverMarksACallDeliveredCanGiveItsReply() {
        RoutedRig rig;
        rig.define(with("steps: [{id: charge, call: pager}], result: '{{steps.charge.reply.id}}'"));
        rig.receiver.answerNext({500, "{\"id\": \"wrong\"}"});
        rig.happen("go");
        rig.drain();
        const std::string key = rig.text("select effect_key from signalbox.effects").toStdString();
        VERIFY_CONTAINS(errorOf<InvalidInput>(
                            [&] { rig.query("select signalbox.resolve($1, 'resend', 'n', p_reply => '1')", key); }),
                        "only for a call");
        QCOMPARE(rig.actions().resolveWithReply({key}, {{"id", "ch-1"}}, "looked it up").changed, 1);
        rig.drain();
        QCOMPARE(rig.endings("w"), "\"ch-1\"");
    }

    void aChildIsCancelledAtItsTimeout() {
        const RoutedRig rig;
        rig.define(with("steps: [{id: one, invoke: kid, timeout: 1h, on_failure: continue}, {id: two, if: "
                        "{steps.one.status: timed_out}, invoke: kid, timeout: 1h}]"));
        rig.happen("go");
        rig.drain();
        rig.pass(61min);
        QCOMPARE(rig.endings("kid"), "cancelled at the timeout of its parent's step one | waiting");
        rig.pass(61min);
        VERIFY_CONTAINS(rig.endings("w"), "step two: its child kid");
        QCOMPARE(rig.count("executions where state = 'cancelled'"), 2);
    }

    void anExecutionTimesOutWhereverItStands_data() {
        QTest::addColumn<QString>("step");
        QTest::newRow("wait") << "wait_for: paid";
        QTest::newRow("sleep") << "sleep: 2h";
        QTest::newRow("child") << "invoke: kid";
        QTest::newRow("call") << "call: pager";
        QTest::newRow("branches") << "parallel: [{id: x, wait_for: paid}, {id: y, sleep: 2h}]";
    }
    void anExecutionTimesOutWhereverItStands() {
        QFETCH(QString, step);
        const RoutedRig rig;
        rig.define(with("timeout: 1h, steps: [{id: s, " + step +
                        "}], on_failure: [{id: tell, deliver: mail, message: '{{error}}'}]"));
        rig.query("select signalbox.pause_channel('pager', 'down')");
        rig.happen("go");
        rig.drain();
        rig.pass(59min);
        QCOMPARE(rig.endings("w"), "waiting");
        QCOMPARE(rig.count("open_work where waits_for = 'person'"), 0);
        rig.pass(2min);
        VERIFY_CONTAINS(rig.endings("w"), "it timed out after 1h");
        QCOMPARE(rig.received("message"), "it timed out after 1h");
        QCOMPARE(rig.count("open_work"), 0);
        QCOMPARE(openWorkMismatches(rig), "");
        // It has its whole time again, and tells nobody twice.
        retryAll(rig);
        QCOMPARE(rig.endings("w"), "waiting");
        rig.pass(61min);
        QCOMPARE(rig.receiver.count(), 1);
    }

    void anOutageMakesNothingTimeOutThatWasInTime_data() {
        QTest::addColumn<int>("paidAfter");
        QTest::addColumn<QString>("ending");
        QTest::newRow("in time") << 30 << "completed";
        QTest::newRow("late") << 90 << "step p: it timed out after 1h";
    }
    void anOutageMakesNothingTimeOutThatWasInTime() {
        QFETCH(int, paidAfter);
        const RoutedRig rig;
        rig.define(with("timeout: 1h, steps: [{id: p, wait_for: paid}, {id: s, sleep: 10m}, {id: ship, call: mail}]"));
        rig.happen("go");
        rig.drain();
        rig.advanceClock(std::chrono::minutes(paidAfter));
        rig.happen("paid");
        rig.pass(5h);
        rig.pass(5h);
        QTEST(rig.endings("w"), "ending");
    }

    void aFailureOfOnFailureIsRetriedFirstAndAReplayUndoesNoRefund() {
        RoutedRig rig;
        rig.define(with("steps: [{id: ship, call: pager, message: ship}], on_failure: [{id: refund, call: mail, "
                        "message: refund}]"));
        rig.receiver.answerNext({400});
        rig.receiver.answerNext({400});
        const EventId event = rig.happen("go");
        rig.drain();
        VERIFY_CONTAINS(rig.endings("w"), "Then on_failure failed too, at refund");
        retryAll(rig);
        QCOMPARE(rig.received("message"), "ship refund refund");
        QCOMPARE(rig.endings("w"), "step ship: the call to pager failed: the receiver answered HTTP 400");
        VERIFY_CONTAINS(traceText(rig, ExecutionFilter{}), "It has taken its on_failure steps");
        QCOMPARE(
            rig.text("select outcome from signalbox.replay_events(array[$1::uuid]) where effect_key is null", event),
            "already_run");
        rig.drain();
        QCOMPARE(rig.receiver.count(), 3);
        retryAll(rig);
        QCOMPARE(rig.endings("w"), "completed");
    }

    void aCancelOrATimeoutReachesCodeThatIsRunning() {
        const TestDatabase database;
        std::atomic<int> running = 0;
        std::atomic<int> stopped = 0;
        Task task{.name = "long", .run = [&](Context& context) {
                      context.step("work", [&] {
                          ++running;
                          while (!context.stopRequested())
                              std::this_thread::sleep_for(5ms);
                          ++stopped;
                      });
                      context.step("more", [] {});
                  }};
        Worker worker(database);
        worker.define(task);
        task.name = "timed";
        task.timeout = 200ms;
        task.onFailure = [](Context& context, const Failure& failure) {
            context.emitEvent("tell", "gave.up", {{"at", failure.step}});
        };
        worker.define(task);
        worker.start();
        const ExecutionId cancelled = Client(database).invoke("long");
        QVERIFY(eventually([&] { return running == 1; }));
        QueueActions(database, "ana").cancelExecutions({cancelled});
        QVERIFY(eventually([&] { return stopped == 1; }));
        const ExecutionId timed = Client(database).invoke("timed");
        QVERIFY(eventually([&] { return stateOf(database, timed) == "failed"; }));
        QCOMPARE(database.text("select payload ->> 'at' from signalbox.events where name = 'gave.up'"), "more");
    }
};

SIGNALBOX_TEST(TimeoutTest);
#include "timeout_test.moc"
