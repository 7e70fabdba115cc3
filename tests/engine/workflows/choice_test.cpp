#include "signalbox/maintenance/maintenance.h"
#include "signalbox/tasks/queue_actions.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// Waiting for the earliest of several events, and `cancel_on`.
class ChoiceTest : public QObject {
    Q_OBJECT

    static QString workflow(const QString& more = {}) {
        return "events:\n"
               "  paid: &byId {schema: {properties: {id: {type: integer}}}, filterable: [id]}\n"
               "  dropped: *byId\n  deleted: *byId\n  go: {}\n"
               "channels: {inbox: {kind: in_app}}\n"
               "workflows:\n  w:\n    event: go\n" +
               more +
               "    steps:\n"
               "      - {id: first, deliver: inbox, message: begun}\n"
               "      - id: outcome\n        timeout: '{{event.payload.wait}}'\n"
               "        wait_for: [{event: paid, filter: {id: '{{event.payload.id}}'}}, {event: dropped, filter: {id: "
               "'{{event.payload.id}}'}}]\n"
               "    result: "
               "'{{#steps.outcome.name}}{{.}}{{/steps.outcome.name}}{{#steps.outcome.timed_out}}late{{/"
               "steps.outcome.timed_out}}'\n";
    }
    static QString cancelling(const QString& more = {}) {
        return workflow("    cancel_on: [{event: deleted, filter: {id: '{{event.payload.id}}'}}]\n" + more);
    }

    static EventId about(const RoutedRig& rig, const char* name, int id) {
        return rig.happen(name, Json{{"id", id}, {"wait", "1h30m"}}.dump());
    }
    static QString ends(const RoutedRig& rig) {
        rig.drain();
        return rig.text("select string_agg(coalesce(result #>> '{}', state), ' ' order by input -> 'id') from "
                        "signalbox.executions");
    }

private slots:
    void theEarliestEventWinsWheneverItCame() {
        const RoutedRig rig;
        rig.define(workflow());
        for (int id = 1; id <= 5; ++id)
            about(rig, "go", id);
        about(rig, "dropped", 1);
        about(rig, "paid", 1);
        about(rig, "paid", 2);
        about(rig, "dropped", 2);
        QCOMPARE(ends(rig), "dropped paid waiting waiting waiting");
        QCOMPARE(rig.count("waits"), 6);
        VERIFY_CONTAINS(traceText(rig, ExecutionFilter{.status = {ExecutionState::Waiting}}), ", or dropped with id");

        about(rig, "dropped", 3);
        about(rig, "paid", 3);
        about(rig, "paid", 4);
        about(rig, "dropped", 4);
        QCOMPARE(ends(rig), "dropped paid dropped paid waiting");
        rig.advanceClock(91min);
        QCOMPARE(ends(rig), "dropped paid dropped paid late");
        QCOMPARE(rig.count("event_subscriptions where kind = 'wait'") +
                     rig.count("counters where metric = 'waits' and value <> 0"),
                 0);
    }

    void anOperatorEndsAllItsWaitsAtOnce() {
        const RoutedRig rig;
        rig.define(workflow());
        for (int id = 1; id <= 3; ++id)
            about(rig, "go", id);
        const EventId other = about(rig, "dropped", 9);
        rig.drain();
        rig.query("select signalbox.resume_wait(execution_id, step, $1) from signalbox.waits where filter -> 'id' = "
                  "'1' limit 1",
                  other);
        rig.query("select signalbox.time_out_waits(array(select id from signalbox.waits where filter -> 'id' = '2' and "
                  "event_name = 'dropped'))");
        rig.query("select signalbox.cancel_executions(array(select execution_id from signalbox.waits))");
        QCOMPARE(ends(rig), "dropped late cancelled");
        QCOMPARE(rig.count("waits"), 0);
    }

    void anEventThatCameWhileAnOperatorHeldTheWaitIsNotLost() {
        const RoutedRig rig;
        rig.define(workflow());
        about(rig, "go", 1);
        rig.drain();
        {
            const auto connection = rig.connection();
            const Transaction open(*connection);
            connection->query("select signalbox.time_out_waits(array(select id from signalbox.waits))");
            about(rig, "dropped", 1);
            about(rig, "paid", 1);
            rig.query("select signalbox.run_matcher()");
        }
        QCOMPARE(ends(rig), "dropped");
    }

    void cancelOnMissesNoEventAndTakesNoEarlierOne() {
        const RoutedRig rig;
        rig.define(cancelling());
        about(rig, "deleted", 1);
        for (int id = 1; id <= 3; ++id)
            about(rig, "go", id);
        const EventId early = about(rig, "deleted", 2);
        QCOMPARE(ends(rig), "waiting cancelled waiting");
        QCOMPARE(rig.count("effects"), 2);
        QCOMPARE(rig.count("waits"), 4);
        VERIFY_CONTAINS(traceText(rig, EventFilter{.event = early}), "Cancelled w");

        about(rig, "paid", 1);
        about(rig, "deleted", 3);
        QCOMPARE(ends(rig), "paid cancelled cancelled");
        QCOMPARE(rig.count("event_subscriptions where kind = 'wait'") + rig.count("execution_notes"), 0);

        rig.query("select signalbox.retry_executions(array(select id from signalbox.executions))");
        QCOMPARE(ends(rig), "paid waiting waiting");
        about(rig, "deleted", 2);
        QCOMPARE(ends(rig), "paid cancelled waiting");
    }

    void aCancelOnThatWasTakenAwayStillEndsWithItsExecution() {
        const RoutedRig rig;
        rig.define(cancelling());
        about(rig, "go", 1);
        QCOMPARE(ends(rig), "waiting");
        rig.define(workflow());
        rig.define(workflow("    priority: 1\n"));
        QCOMPARE(rig.count("event_subscriptions where cancels"), 1);
        about(rig, "paid", 1);
        QCOMPARE(ends(rig), "paid");
        QCOMPARE(rig.count("event_subscriptions where kind = 'wait'"), 0);
    }

    void cancelOnReachesOneThatStandsInLine() {
        const RoutedRig rig;
        rig.define(cancelling("    concurrency: 1\n"));
        for (int id = 1; id <= 3; ++id)
            about(rig, "go", id);
        rig.drain();
        about(rig, "deleted", 2);
        QCOMPARE(ends(rig), "waiting cancelled waiting");
        QCOMPARE(rig.count("effects"), 1);
        about(rig, "deleted", 1);
        about(rig, "paid", 3);
        QCOMPARE(ends(rig), "cancelled cancelled paid");
    }

    void maintenanceKeepsWhatAPausedExecutionCouldTakeOrBeCancelledBy() {
        const RoutedRig rig;
        rig.define(cancelling());
        const QueueActions actions(rig, "ana");
        actions.setQueuePaused("default", true);
        about(rig, "go", 1);
        about(rig, "go", 2);
        about(rig, "deleted", 1);
        about(rig, "dropped", 2);
        rig.drain();
        rig.advanceClock(24h * 30);
        runMaintenance(rig);
        actions.setQueuePaused("default", false);
        QCOMPARE(ends(rig), "cancelled dropped");
    }

    void mistakesNameTheirLine() {
        const RoutedRig rig;
        VERIFY_CONTAINS(rig.refusalOf(workflow("    cancel_on: [{event: deleted, filter: {id: [x]}}]\n")),
                        ":10: the filter field \"id\" takes integer");
        VERIFY_CONTAINS(
            rig.refusalOf(workflow("    cancel_on: [{event: deleted, filter: {id: '{{steps.first.x}}'}}]\n")),
            "no earlier step");
        rig.define(workflow());
        rig.happen("go", "{\"id\": 1, \"wait\": \"soon\"}");
        QCOMPARE(ends(rig), "failed");
        VERIFY_CONTAINS(rig.text("select error from signalbox.executions"), "step outcome: \"soon\" is not a duration");
        QCOMPARE(rig.text("select payload ->> 'task' from signalbox.events where name = 'signalbox.execution.failed'"),
                 "w");
    }
};

SIGNALBOX_TEST(ChoiceTest);
#include "choice_test.moc"
