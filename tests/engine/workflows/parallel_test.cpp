#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/open_work.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class ParallelTest : public QObject {
    Q_OBJECT

    static QString with(const QString& steps, const QString& more = {}) {
        return "events: {go: {}, paid: {schema: {properties: {n: {type: integer}}}, filterable: [n]}}\n"
               "channels: {a: {kind: webhook, url: URL/a, pause_after: 0, retry: [10m]}, b: {kind: webhook, url: "
               "URL/b}}\n"
               "workflows:\n  w:\n    event: go\n    steps: " +
               steps + '\n' + more;
    }

private slots:
    void branchesAreUnderWayTogetherAndEndWhenAllHave() {
        RoutedRig rig;
        rig.define(with(
            "[{id: all, parallel: [{id: x, call: a}, {id: y, call: a}, {id: nap, sleep: 1h}, {id: p, wait_for: paid, "
            "filter: {n: 1}},"
            " {id: q, wait_for: [{event: paid, filter: {n: 2}}, never], timeout: 2h}]}]",
            "    result: ['{{steps.x.reply}}', '{{steps.y.code}}', '{{steps.p.payload.n}}', '{{steps.q.timed_out}}']"));
        rig.receiver.answerAlways(Answer::stall());
        rig.happen("go");
        {
            Worker worker(rig);
            worker.start();
            QVERIFY(eventually([&] { return rig.receiver.count() == 2; }));
            rig.receiver.release();
        }
        rig.drain();
        QCOMPARE(rig.text("select waits_for || count from signalbox.open_work"), "event1");
        const QString trace = traceText(rig, ExecutionFilter{});
        QVERIFY2(trace.contains("p | For paid") && trace.contains("q | For paid") &&
                     trace.contains("nap | Sleep of 1 h"),
                 qPrintable(trace));
        rig.happen("paid", "{\"n\": 1}");
        rig.pass(90min);
        QCOMPARE(openWorkMismatches(rig), "");
        QCOMPARE(rig.endings("w"), "waiting");
        rig.pass(1h);
        QCOMPARE(rig.endings("w"), "[\"ok\", 200, 1, true]");
        QCOMPARE(rig.count("open_steps") + rig.count("waits") + rig.count("open_work"), 0);
        VERIFY_CONTAINS(
            rig.refusalOf(with("[{id: all, parallel: [{id: x, call: a}, {id: y, if: steps.x.code, call: a}]}]")),
            "no earlier step");
    }

    void aFailedBranchCountsOnceTheOthersHaveEnded() {
        RoutedRig rig;
        rig.define(
            with("[{id: all, parallel: [{id: x, call: b}, {id: y, call: a}]}, {id: after, deliver: b, message: after}]",
                 "    on_failure: [{id: undo, if: steps.y.code, deliver: b, message: '{{failed_step}} {{steps.x.code}} "
                 "{{steps.after.skipped}}'}]"));
        std::atomic<int> answer = 429;
        rig.receiver.setScript([&](const ReceivedRequest& request) {
            return Answer{request.target == "/a"                              ? answer.load()
                          : request.body.find("message") == std::string::npos ? 400
                                                                              : 200};
        });
        rig.happen("go");
        rig.drain();
        QCOMPARE(rig.endings("w"), "waiting");
        answer = 200;
        rig.pass(20min);
        VERIFY_CONTAINS(rig.endings("w"), "step x: the call to b failed");
        QCOMPARE(rig.received("message"), "- - - x 400 true");
    }

    void aCancelEndsEveryBranchAndARetryTakesThemUp() {
        const RoutedRig rig;
        rig.define(
            with("[{id: all, parallel: [{id: nap, sleep: 1h}, {id: p, wait_for: paid}, {id: kid, invoke: kid}]}]",
                 "  kid: {steps: [{id: s, sleep: 1h}]}"));
        rig.happen("go");
        rig.drain();
        QCOMPARE(rig.number(
                     "select signalbox.cancel_executions(array(select id from signalbox.executions where task = 'w'))"),
                 2);
        QCOMPARE(rig.count("waits") + rig.count("open_work"), 0);
        rig.happen("paid");
        rig.query("select signalbox.retry_executions(array(select id from signalbox.executions where task = 'w'))");
        rig.pass(30min);
        QCOMPARE(rig.endings("w"), "waiting");
        rig.pass(31min);
        QCOMPARE(rig.endings("w"), "completed");
    }

    void aLoopHasSoManyRoundsUnderWayAndKeepsEachResult() {
        const RoutedRig rig;
        rig.define(
            with("[{id: seats, for_each: event.payload.list, at_once: 3, steps: [{id: p, wait_for: paid, filter: {n: "
                 "'{{item}}'}},"
                 " {id: open, invoke: kid, input: {n: '{{item}}'}, on_failure: continue}]}]",
                 "    result: '{{#steps.seats.results}}{{open.status}} {{/steps.seats.results}}{{steps.open.result}}'\n"
                 "  kid: {steps: [{id: s, if: {event.payload.n: [2]}, sleep: '{{event.payload.none}}'}], result: "
                 "'{{event.payload.n}}'}"));
        const auto awaited = [&] {
            return rig.text("select string_agg(step, ' ' order by step) from signalbox.waits");
        };
        rig.happen("go", "{\"list\": [1, 2, 3, 4, 5]}");
        rig.drain();
        QCOMPARE(awaited(), "p.1 p.2 p.3");
        rig.happen("paid", "{\"n\": 2}");
        rig.drain();
        QCOMPARE(awaited(), "p.1 p.3 p.4");
        for (const int n : {5, 4, 3, 1})
            rig.happen("paid", Json{{"n", n}}.dump());
        rig.drain();
        QCOMPARE(rig.endings("w"), "\"completed failed completed completed completed 5\"");
        // Its parent has handled it.
        QCOMPARE(rig.count("problems") + rig.count("round_results"), 0);
    }

    void afterAFailedRoundNoOtherBeginsAndOnFailureHasTheResults() {
        RoutedRig rig;
        rig.define(with(
            "[{id: seats, for_each: event.payload.list, at_once: 2, steps: [{id: open, call: a, data: '{{item}}'}]}]",
            "    on_failure: [{id: undo, for_each: steps.seats.results, steps: [{id: close, call: b, data: "
            "'{{item.open.reply}}'}]}]"));
        rig.receiver.setScript([](const ReceivedRequest& request) {
            const std::string seat = Json::parse(request.body)["data"].text();
            return Answer{seat == "bad" ? 400 : 200, "id-" + seat};
        });
        rig.query("select signalbox.pause_channel('a', 'to begin both')");
        rig.happen("go", "{\"list\": [\"bad\", \"one\", \"two\", \"three\", \"four\"]}");
        rig.drain();
        rig.query("select signalbox.resume_channel('a')");
        rig.drain();
        VERIFY_CONTAINS(rig.endings("w"), "step open.1: the call to a failed");
        const int opened = rig.count("effects where channel = 'a' and status = 'delivered'");
        QVERIFY(opened >= 1 && opened < 4);
        QCOMPARE(rig.count("effects where channel = 'b' and status = 'delivered'"), opened);
    }

    void aDeliveryDoesNotOvertakeThatOfAnEarlierStep() {
        RoutedRig rig;
        rig.define(with("[{id: all, parallel: [{id: x, deliver: a, message: x}, {id: y, deliver: a, message: y}]},"
                        " {id: other, deliver: b, message: other}, {id: l, repeat: 3, steps: [{id: z, deliver: a, "
                        "message: 'z{{round}}'}]}]"));
        std::atomic<bool> isBusy = true;
        rig.receiver.setScript([&](const ReceivedRequest& request) {
            return Answer{isBusy && Json::parse(request.body)["message"].text() == "x" ? 429 : 200};
        });
        rig.happen("go");
        rig.drain();
        QCOMPARE(rig.statuses(), "pending delivered delivered pending pending pending");
        QCOMPARE(rig.text("select count from signalbox.open_work where waits_for = 'earlier_effect'"), "3");
        VERIFY_CONTAINS(traceText(rig, EventFilter{}), "behind an earlier delivery of its execution");
        rig.query("select signalbox.discard_effects(array(select effect_key from signalbox.effects where step = "
                  "'z.1'), 'not needed')");
        rig.drain();
        QCOMPARE(rig.receiver.count(), 3);
        isBusy = false;
        rig.pass(20min);
        QVERIFY(rig.received("message").endsWith("x z2 z3"));
    }

    void aChildThatIsNotWaitedForGoesOnByItself() {
        const RoutedRig rig;
        rig.define(with("[{id: kid, invoke: kid, wait: false}]",
                        "    result: '{{steps.kid.status}}'\n  kid: {steps: [{id: s, sleep: 1h}]}"));
        rig.happen("go");
        rig.drain();
        QCOMPARE(rig.endings("w") + rig.endings("kid"), "\"started\"waiting");
        rig.pass(2h);
        QCOMPARE(rig.endings("kid"), "completed");
    }
};

SIGNALBOX_TEST(ParallelTest);
#include "parallel_test.moc"
