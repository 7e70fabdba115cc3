#include "signalbox/maintenance/maintenance.h"
#include "signalbox/replay/replay.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/support/steps.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// Where calls, children, cancels, slots and schedules meet each other, a backlog, an apply and an operator.
class WorkflowsTogetherTest : public QObject {
    Q_OBJECT

    static QString workflows(const QString& workflows, const QString& settings = "retry: [1m]") {
        return "channels:\n  hook: {kind: webhook, url: URL/hook, pause_after: 0, " + settings +
               "}\n  spare: {kind: webhook, url: URL/spare}\nworkflows: {" + workflows + "}\n";
    }
    static QString oneCall(const QString& settings = "retry: [1m]") {
        return workflows("w: {event: go, steps: [{id: c, call: hook}]}", settings);
    }
    static QString states(const RoutedRig& rig) {
        return rig.text("select string_agg(task || ' ' || state, ', ' order by task) from signalbox.executions");
    }
    static void actOn(const RoutedRig& rig, const std::string& action, const std::string& more = "") {
        rig.query("select signalbox." + action + "_executions(array(select id from signalbox.executions)" + more + ')');
    }
    static void setClock(const RoutedRig& rig, const char* time) {
        rig.advanceClock(std::chrono::round<Duration>(parseTimestamp(time) -
                                                      rig.query("select signalbox.now()").value().timestamp()));
    }
    static QString ticks(const RoutedRig& rig) {
        return rig.text(
            "select string_agg(substr(payload ->> 'scheduled_for', 12, 5), ' ' order by seq) from signalbox.events");
    }

private slots:
    void aCancelInTheBacklogComesBeforeTheNextStep() {
        const RoutedRig rig;
        rig.define(workflows("w: {event: go, cancel_on: [stop], steps: [{id: s, sleep: 1h}, {id: d, deliver: hook}]}"));
        rig.happen("go");
        rig.drain();
        rig.query("select signalbox.emit_event('other') from generate_series(1, 5000)");
        rig.happen("stop");
        rig.advanceClock(2h);
        rig.drain();
        QCOMPARE(states(rig), "w cancelled");
        QCOMPARE(rig.receiver.count(), 0);
    }

    void aChildTakesWhatCameWhileNoWorkerRanAndNothingTwice() {
        const RoutedRig rig;
        rig.define(
            workflows("w: {event: go, steps: [{id: l, repeat: 3, steps: [{id: i, invoke: child}]}]}, child: {steps: "
                      "[{id: p, wait_for: paid}, {id: c, call: hook, data: '{{steps.p.payload}}'}]}"));
        rig.happen("paid", "0");
        rig.happen("go");
        rig.happen("paid", "1");
        rig.happen("paid", "2");
        rig.query("select signalbox.set_queue_paused('default', true)");
        rig.drain();
        rig.advanceClock(20 * 24h);
        runMaintenance(rig);
        rig.query("select signalbox.set_queue_paused('default', false)");
        rig.drain();
        QCOMPARE(rig.received("data"), "1 2");
    }

    void aCallThatIsUnderWayAtTheCancelIsNotRetried() {
        RoutedRig rig;
        rig.define(oneCall());
        rig.receiver.setScript([&](const ReceivedRequest&) {
            actOn(rig, "cancel");
            return Answer{429};
        });
        rig.happen("go");
        rig.drain();
        rig.advanceClock(2min);
        rig.drain();
        QCOMPARE(rig.receiver.count(), 1);
        QCOMPARE(rig.statuses(), "discarded");
    }

    void aCallThatWasCancelledUnsentIsNotAmbiguousWhenReopened() {
        const RoutedRig rig;
        rig.define(oneCall());
        rig.happen("go");
        drainWithoutSending(rig);
        actOn(rig, "cancel");
        rig.query("select signalbox.reopen_effects(array(select effect_key from signalbox.effects), 'after all')");
        QCOMPARE(rig.statuses(), "pending");
        rig.drain();
        QCOMPARE(rig.statuses(), "delivered");
    }

    void aMutedCallIsADiscardedEffect() {
        const RoutedRig rig;
        rig.define(oneCall());
        rig.actions().mute("hook", {1h, "planned work"});
        rig.happen("go");
        rig.drain();
        QCOMPARE(states(rig) + ", " + rig.statuses(), "w failed, discarded");
    }

    void aRetryMakesACallThatHasExpired() {
        const RoutedRig rig;
        rig.define(oneCall("expires: 1m"));
        rig.happen("go");
        drainWithoutSending(rig);
        rig.advanceClock(1h);
        rig.drain();
        QCOMPARE(states(rig), "w failed");
        actOn(rig, "retry");
        rig.drain();
        QCOMPARE(states(rig) + ", " + rig.statuses(), "w completed, delivered");
    }

    void aRetryOnTodaysVersionMakesTodaysCall_data() {
        QTest::addColumn<QString>("channel");
        QTest::addColumn<QString>("statuses");
        QTest::newRow("other data") << "hook"
                                    << "delivered";
        QTest::newRow("another channel") << "spare"
                                         << "discarded delivered";
    }
    void aRetryOnTodaysVersionMakesTodaysCall() {
        QFETCH(QString, channel);
        RoutedRig rig;
        rig.define(workflows("w: {event: go, steps: [{id: c, call: hook, data: old}]}"));
        rig.receiver.answerNext({400});
        rig.happen("go");
        rig.drain();
        rig.define(workflows("w: {event: go, steps: [{id: c, call: " + channel + ", data: new}]}"));
        actOn(rig, "retry", ", p_latest => true");
        rig.drain();
        QCOMPARE(rig.received("data") + qt(rig.receiver.requests().back().target), "old new/" + channel);
        QTEST(rig.statuses(), "statuses");
        QCOMPARE(rig.count("problems"), 0);
    }

    void retriedExecutionsKeepTheirOrder() {
        RoutedRig rig;
        rig.define(workflows("w: {event: go, concurrency: 1, steps: [{id: c, call: hook}]}"));
        rig.receiver.answerAlways({400});
        rig.query("select signalbox.emit_event('go', to_jsonb(n)) from generate_series(1, 9) n");
        rig.drain();
        rig.receiver.answerAlways({200});
        actOn(rig, "retry");
        drainWithoutSending(rig);
        QCOMPARE(rig.withStatus("pending"), 1);
        rig.drain();
        QCOMPARE(rig.received("data"), "1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9");
    }

    void aChildThatIsRetriedTakesItsFailedParentAlong() {
        RoutedRig rig;
        rig.define(workflows("w: {event: go, steps: [{id: i, invoke: child}]}, child: {steps: [{id: c, call: hook}]}"));
        rig.receiver.answerNext({400});
        rig.happen("go");
        rig.drain();
        rig.query("select signalbox.retry_executions(array(select id from signalbox.executions where task = 'child'))");
        rig.drain();
        QCOMPARE(states(rig), "child completed, w completed");
    }

    void aReplayLeavesACallThatItsWorkflowHasDoneWithout() {
        RoutedRig rig;
        rig.define(workflows("w: {event: go, steps: [{id: c, call: hook, on_failure: continue}, "
                             "{id: backup, if: {steps.c.status: [failed]}, call: spare}]}"));
        rig.receiver.answerNext({400});
        const EventId event = rig.happen("go");
        rig.drain();
        replayEvents(rig, {event});
        rig.drain();
        QCOMPARE(rig.statuses(), "failed delivered");
        QCOMPARE(rig.receiver.count(), 2);
    }

    void aWorkflowStaysWhileALiveParentInvokesIt() {
        const RoutedRig rig;
        const QString parent = "w: {event: go, steps: [{id: s, sleep: 1h}";
        rig.define(workflows(parent + ", {id: i, invoke: child}]}, child: {steps: [{id: d, emit: done}]}"));
        rig.happen("go");
        rig.drain();
        VERIFY_CONTAINS(rig.refusalOf(workflows(parent + "]}")), "child cannot be removed: live executions of w");
        rig.advanceClock(2h);
        rig.drain();
        QCOMPARE(rig.refusalOf(workflows(parent + "]}")), "");
    }

    void aStatusThatACallCannotHaveIsAMistake() {
        const RoutedRig rig;
        for (const QString entry : {"faild", "{not: [delivered, faild]}"})
            VERIFY_CONTAINS(rig.refusalOf(workflows("w: {steps: [{id: c, call: hook}, {id: d, deliver: hook, if: "
                                                    "{steps.c.status: [" +
                                                    entry + "]}}]}")),
                            QRegularExpression("never \"faild\".*\"failed\""));
    }

    void nullExistsInACondition() {
        const RoutedRig rig;
        rig.define(
            workflows("w: {event: go, steps: [{id: d, if: {event.payload.x: [{exists: true}]}, deliver: hook}]}"));
        rig.happen("go", "{}");
        rig.happen("go", R"({"x": null})");
        rig.drain();
        QCOMPARE(rig.received("data"), R"({"x":null})");
    }

    void aKeyWithADotIsQuotedEverywhere() {
        const RoutedRig rig;
        rig.define(R"(
events:
  e:
    schema: {properties: {labels: {properties: {service.name: {type: string}}}}}
    filterable: {service: 'labels."service.name"'}
channels: {hook: {kind: webhook, url: URL}}
routes:
  r: {event: e, filter: {service: [db]}, to: hook, message: '{{event.payload.labels."service.name"}}',
      throttle: {period: 1h, by: '{{event.payload.labels."service.name"}}'}}
  slip: {event: other, to: hook, message: '{{event.payload.labels.service.name}}'}
)");
        for (const char* name : {"e", "e", "other"})
            rig.happen(name, R"({"labels": {"service.name": "db"}})");
        rig.drain();
        QCOMPARE(rig.received("message"), "db");
        VERIFY_CONTAINS(rig.text("select reason from signalbox.effects where status = 'failed'"),
                        "did you mean {{event.payload.labels.\"service.name\"}}?");
    }

    void aTickThatIsDueOutlastsAChangeOfItsSchedule() {
        const RoutedRig rig;
        setClock(rig, "2031-01-01T12:00:00Z");
        rig.define("schedules: {s: {emit: tick, cron: 0 13 * * 3}}");
        rig.advanceClock(2h);
        rig.define("schedules: {s: {emit: tick, cron: '0 13 * * 3,5'}}");
        rig.drain();
        QCOMPARE(ticks(rig), "13:00");
    }

    void aScheduleThatGoesByTheClockRunsInTheRepeatedHourToo() {
        const RoutedRig rig;
        setClock(rig, "2027-10-31T00:20:00Z");
        rig.define("schedules: {s: {emit: tick, cron: '*/15 * * * *', timezone: Europe/Berlin, missed: all}}");
        rig.advanceClock(105min);
        rig.drain();
        QCOMPARE(ticks(rig), "00:30 00:45 01:00 01:15 01:30 01:45 02:00");
    }

    void schedulesCatchUpInShortStatements() {
        const RoutedRig rig;
        setClock(rig, "2031-01-01T12:00:30Z");
        rig.define("schedules: {a: &each {emit: tick, cron: '* * * * *', missed: all}, b: *each}");
        rig.advanceClock(5h);
        rig.query("select signalbox.run_schedules()");
        QCOMPARE(rig.count("events"), 100);
        rig.drain();
        QCOMPARE(rig.count("events"), 600);
        QCOMPARE(rig.count("schedules where paused or missed_from is not null"), 0);
    }

    void aSleepOutlastsTheNextWorkersLookAtTheClock() {
        const RoutedRig rig; // Its clock runs, so no two readings are the same.
        rig.define(workflows("w: {event: go, steps: [{id: s, sleep: 1h}]}"));
        rig.happen("go");
        rig.drain();
        rig.drain();
        QCOMPARE(rig.count("executions where state = 'waiting' and run_at > now() + '59 minutes'"), 1);
    }

    void aRoundOfALongLoopReadsNoMoreThanOneOfAShortLoop() {
        RoutedRig rig;
        rig.define(workflows("w: {event: go, steps: [{id: l, repeat: 400, steps: [{id: c, call: hook}]}]}"));
        rig.happen("go");
        std::atomic<int> calls = 0;
        rig.receiver.setScript([&](const ReceivedRequest&) { return ++calls == 300 ? Answer::hangUp() : Answer{}; });
        rig.drain();
        rig.query("update signalbox.jobs set run_at = now(), token = null, lease_until = null");
        Connection connection(rig.url());
        // A rolled-back pass, twice: the first also steps over dead rows.
        std::int64_t rows = 0;
        for (int run = 0; run < 2; ++run) {
            const Transaction undone(connection);
            const char* read = "select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class where relname in "
                               "('step_is_recorded_once', 'execution_steps', 'effects_by_execution', 'effect_ledger')";
            rows = -connection.query(read).value().integer();
            connection.query(recordAction("'kind', 'call', 'step', 'c.999', 'name', 'hook', 'flag', false",
                                          "signalbox.claim_jobs('w', null, '{}', 1, '1h')"));
            rows += connection.query(read).value().integer();
            QCOMPARE(connection.query("select from signalbox.calls where step = 'c.999'").size(), 1);
        }
        QVERIFY2(rows < 50, qPrintable(QString::number(rows)));
    }
};

SIGNALBOX_TEST(WorkflowsTogetherTest);
#include "workflows_together_test.moc"
