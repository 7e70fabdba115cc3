#include "signalbox/maintenance/maintenance.h"
#include "signalbox/tasks/task.h"
#include "signalbox/workflows/condition.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/program.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// Conditions, loops and children.
class FlowTest : public QObject {
    Q_OBJECT

    static QString inbox(const RoutedRig& rig) {
        rig.drain();
        return rig.text("select string_agg(message, ', ' order by effect_id) from signalbox.inbox_messages");
    }
    static QString states(const RoutedRig& rig) {
        rig.drain();
        return rig.text("select string_agg(task || ' ' || state, ', ' order by task, id) from signalbox.executions");
    }
    static QString withSteps(const QString& steps) {
        return "channels: {inbox: {kind: in_app}}\nworkflows: {w: {event: go, steps: [" + steps + "]}}";
    }

    static void defineOrders(const RoutedRig& rig) {
        qputenv("FRAUD_URL", rig.receiver.url().c_str());
        rig.define(fileContent(SIGNALBOX_SOURCE_DIR "/resources/examples/fulfilment.yaml"));
    }
    static void order(const RoutedRig& rig) {
        rig.happen("order.placed",
                   "{\"invoiceId\": \"i1\", \"customer\": \"c1\", \"lines\": [{\"sku\": \"a\"}, {\"sku\": \"b\"}]}");
    }

    const QString m_family =
        "workflows:\n"
        "  a: {event: go, cancel_on: stop, steps: [{id: s, invoke: b, input: '{{event.payload}}'}]}\n"
        "  b: {steps: [{id: s, invoke: c, input: '{{event.payload}}'}]}\n"
        "  c: {steps: [{id: s, sleep: 1h}, {id: t, emit: done, payload: {v: '{{event.payload.v}}'}}]}\n";

private slots:
    void anOrderIsChasedPaidAndShipped() {
        RoutedRig rig;
        defineOrders(rig);
        rig.receiver.answerAlways({200, "{\"score\": 10}"});
        order(rig);
        rig.drain();
        rig.advanceClock(25h);
        QCOMPARE(inbox(rig), "Reminder 1");
        rig.happen("invoice.paid", "{\"invoiceId\": \"i1\"}");
        QCOMPARE(inbox(rig), "Reminder 1, Shipping a, Shipping b");
        QCOMPARE(states(rig), "fulfil completed, ship-line completed, ship-line completed");

        const QString trace = traceText(rig, ExecutionFilter{.task = "fulfil"});
        VERIFY_CONTAINS(trace, "reply 200: {\"score\": 10}");
        QStringList titles = trace.section("Timeline\n\n", 1).section("\nDeliveries", 0, 0).split('\n');
        titles.replaceInStrings(QRegularExpression(" \\| It runs only.*"), " skipped")
            .replaceInStrings(QRegularExpression(" \\|.*"), "");
        QCOMPARE(titles.join(", "),
                 "Started by order.placed, fraud, chase, Round 1 of chase, outcome, remind, Round 2 of chase, outcome, "
                 "remind skipped, lines, Round 1 of lines, ship, Round 2 of lines, ship, Finished");
        VERIFY_CONTAINS(traceText(rig, ExecutionFilter{.task = "ship-line"}), "Invoked by fulfil");
    }

    void anOrderThatIsNeverPaidGetsThreeRemindersAndARiskyOneNone() {
        RoutedRig rig;
        defineOrders(rig);
        rig.receiver.answerNext({200, "{\"score\": 10}"});
        rig.receiver.answerNext({200, "{\"score\": 50}"});
        order(rig);
        order(rig);
        for (int day = 0; day < 5; ++day) {
            rig.drain();
            rig.advanceClock(25h);
        }
        QCOMPARE(inbox(rig), "Reminder 1, Reminder 2, Reminder 3");
        QCOMPARE(states(rig), "fulfil completed, fulfil completed");
    }

    void aConditionComparesAsAFilterDoes() {
        const Json scope = Json::parse(
            "{\"n\": 9007199254740993, \"f\": 1.50, \"s\": \"abc\", \"l\": [1, 7], \"z\": null, \"min\": 5}");
        const auto holds = [&](const std::string& yaml) { return conditionHolds(readYaml(yaml).toJson(), scope); };
        for (const char* yaml :
             {"f: 1.5", "n: [{gt: 9007199254740992}]", "{s: [x, {prefix: ab}], f: {gte: 1, lt: 2}}", "l: 7",
              "l: {gt: '{{min}}'}", "l: {not: 2}", "gone: {exists: false}", "z: {exists: true}", "s: {not: [x]}"})
            QVERIFY2(holds(yaml), yaml);
        for (const char* yaml : {"f: '1.5'", "n: 9007199254740992", "s: {lt: 5}", "l: {gt: 1, lt: 7}", "l: {not: 7}",
                                 "gone: {lt: 5}", "gone: {not: 5}", "{s: abc, f: 2}"})
            QVERIFY2(!holds(yaml), yaml);
    }

    void loopsNestAndLeaveTheirLastRound() {
        const RoutedRig rig;
        rig.define(withSteps("{id: rows, for_each: event.payload.rows, steps: ["
                             "  {id: cells, repeat: '{{item}}', steps: [{id: nap, sleep: 1s}, {id: say, deliver: "
                             "inbox, message: '{{item}}.{{round}}'}]},"
                             "  {id: row, deliver: inbox, message: 'row {{round}} had {{steps.cells.rounds}}'}]},"
                             "{id: end, deliver: inbox, message: '{{steps.rows.rounds}} {{steps.say.skipped}}'}"));
        rig.happen("go", "{\"rows\": [2, 1, 0]}");
        for (int nap = 0; nap < 3; ++nap) {
            rig.drain();
            rig.advanceClock(2s);
        }
        QCOMPARE(inbox(rig), "2.1, 2.2, row 1 had 2, 1.1, row 2 had 1, row 3 had 0, 3 true");
    }

    void aRunReadsNoRoundThatIsFinished() {
        const RoutedRig rig;
        Worker worker(rig);
        std::atomic<int> roundsBegun = 0;
        worker.define({.name = "sum", .run = [&](Context& context) {
                           return context
                               .repeat("each", 100,
                                       [&](Round& round) {
                                           ++roundsBegun;
                                           context.sleep("nap", round.number == 100 ? Duration(1h) : 0ms);
                                           round.state = round.number + (round.number == 1 ? 0 : round.state.asInt());
                                       })
                               .state;
                       }});
        const ExecutionId id = Client(rig).invoke("sum");
        worker.drain();
        QCOMPARE(roundsBegun.load(), 199);
        QCOMPARE(rig.number("select count(*) from signalbox.job_details($1), json_object_keys(steps::json)", id), 2);
        rig.advanceClock(2h);
        worker.drain();
        QCOMPARE(rig.text("select result from signalbox.executions"), "5050");
    }

    void limitsRefuseBeforeAnyWork() {
        const RoutedRig rig;
        VERIFY_CONTAINS(rig.refusalOf(withSteps("{id: a, repeat: 10001, steps: [{id: b, sleep: 1s}]}")),
                        "from 1 to 10000");
        VERIFY_CONTAINS(rig.refusalOf(withSteps("{id: a, repeat: 1, steps: [{id: a, sleep: 1s}]}")), "used twice");
        VERIFY_CONTAINS(rig.refusalOf(withSteps("{id: a, deliver: inbox, message: '{{item}}'}")), "no \"item\"");
        VERIFY_CONTAINS(rig.refusalOf(withSteps("{id: a, sleep: 1s, if: {event.payload.n: {less: 1}}}")), "less");
        rig.define(withSteps(
            "{id: a, for_each: event.payload.l, steps: [{id: b, repeat: 10000, steps: [{id: c, deliver: inbox}]}]}"));
        for (const int items : {10'001, 11})
            rig.happen("go", Json{{"l", Json::array(std::vector<Json>(items, 1))}}.dump());
        rig.happen("go", "{\"l\": 1}");
        QCOMPARE(inbox(rig), "");
        const QString errors = rig.text("select string_agg(error, ' ') from signalbox.executions");
        for (const char* error :
             {"step a: it would have 10001 rounds", "step b.1: loops inside each other", "event.payload.l is number"})
            VERIFY_CONTAINS(errors, error);
    }

    void aCancelReachesEveryDescendant() {
        const RoutedRig rig;
        rig.define(m_family);
        rig.happen("go", "{\"v\": 1}");
        QCOMPARE(states(rig), "a waiting, b waiting, c waiting");
        QCOMPARE(rig.number(
                     "select signalbox.cancel_executions(array(select id from signalbox.executions where task = 'a'))"),
                 3);
        rig.query("select signalbox.retry_executions(array(select id from signalbox.executions where task = 'a'))");
        QCOMPARE(states(rig), "a waiting, b waiting, c waiting");
        rig.happen("stop");
        QCOMPARE(states(rig), "a cancelled, b cancelled, c cancelled");
    }

    void noChildEscapesACancelThatRacesItsStart() {
        const RoutedRig rig;
        rig.define(m_family);
        Worker one(rig), other(rig);
        one.start();
        other.start();
        for (int round = 0; round < 30; ++round) {
            for (int order = 0; order < 5; ++order)
                rig.happen("go");
            std::this_thread::sleep_for(Duration(round));
            if (round % 2 == 0)
                rig.query(
                    "select signalbox.cancel_executions(array(select id from signalbox.executions where task = 'a'))");
            else
                rig.happen("stop");
        }
        QVERIFY(eventually([&] {
            return rig.count("executions where task = 'a'") == 150 &&
                   rig.count("executions where state <> 'cancelled'") == 0;
        }));
    }

    void aChildThatFailsFailsItsParentsAndItsRetryLetsThemGoOn() {
        const RoutedRig rig;
        rig.define(m_family);
        rig.happen("go");
        rig.drain();
        rig.advanceClock(2h);
        QCOMPARE(states(rig), "a failed, b failed, c failed");
        VERIFY_CONTAINS(rig.text("select error from signalbox.executions where task = 'a'"),
                        "{{event.payload.v}} has no value");

        rig.define(QString(m_family).replace("'{{event.payload.v}}'", "1"));
        rig.advanceClock(24h * 20);
        runMaintenance(rig);
        rig.query("select signalbox.retry_executions(array(select id from signalbox.executions where task = 'c'), "
                  "p_latest => true)");
        QCOMPARE(states(rig), "a completed, b completed, c completed");
    }

    void aWorkflowThatInvokesItselfEnds() {
        const RoutedRig rig;
        rig.define(withSteps("{id: again, invoke: w}"));
        rig.happen("go");
        rig.drain();
        QCOMPARE(rig.count("executions where state = 'failed'"), 17);
    }
};

SIGNALBOX_TEST(FlowTest);
#include "flow_test.moc"
