#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;
using std::chrono::days;

class MaintenanceTest : public QObject {
    Q_OBJECT

    static MaintenanceCounts maintainAfter(const TestDatabase& database, Duration step) {
        database.advanceClock(step);
        return runMaintenance(database, {.by = "ana"});
    }
    static QString namesLeft(const TestDatabase& database) {
        return database.text("select string_agg(coalesce(dedupe_key, name), ' ' order by seq) from signalbox.events");
    }

private slots:
    void aKeyIsRememberedForADayAfterDispatch() {
        const TestDatabase database;
        const Client client(database);
        const EventId first = client.emit("a", {}, {.dedupeKey = "k"});
        maintainAfter(database, days(10));
        drainWithoutSending(database);

        maintainAfter(database, 23h);
        QVERIFY(client.emit("a", {}, {.dedupeKey = "k"}) == first);
        database.advanceClock(2h);
        QVERIFY(client.emit("a", {}, {.dedupeKey = "k"}) == first);
        QCOMPARE(runMaintenance(database).at("dedupe_keys"), 1);
        QVERIFY(client.emit("a", {}, {.dedupeKey = "k"}) != first);
    }

    void theOldEventOutlivesItsKey() {
        const TestDatabase database;
        const Client client(database);
        client.emit("a", {}, {.dedupeKey = "k"});
        drainWithoutSending(database);
        maintainAfter(database, 25h);
        client.emit("a", {}, {.dedupeKey = "k"});
        QCOMPARE(namesLeft(database), "k k");
    }

    void windowsAndRetentionFollowTheDefinitions() {
        const TestDatabase database;
        applyText(database,
                  "retention: 2d\nevents: {brief: {dedupe_window: 1h, retention: 2h}, long: {dedupe_window: 10d}}\n"
                  "sources: {stripe: {kind: stripe, secret: '${env:S}'}}");
        for (const char* name : {"brief", "plain", "stripe.paid", "long"})
            Client(database).emit(name, {}, {.dedupeKey = name});
        drainWithoutSending(database);
        maintainAfter(database, 3h);
        QCOMPARE(namesLeft(database), "plain stripe.paid long");
        maintainAfter(database, days(3));
        QCOMPARE(namesLeft(database), "stripe.paid long");
        maintainAfter(database, days(1));
        QCOMPARE(namesLeft(database), "long");
    }

    void everyQueueHasADailyRun() {
        const TestDatabase database;
        Client(database).emit("a", {}, {.dedupeKey = "k"});
        drainWithoutSending(database);
        QCOMPARE(database.text("select string_agg(name, ' ' order by name) from signalbox.queue_status "
                               "where next_maintenance_at > now() + interval '23 hours'"),
                 "default internal");
        database.advanceClock(25h);
        drainWithoutSending(database);
        drainWithoutSending(database);
        QCOMPARE(database.text("select string_agg(removed ->> 'dedupe_keys', ' ') from signalbox.maintenance_runs "
                               "where queue = 'internal' and phase = 'finished'"),
                 "1");
    }

    void whatIsOpenOrFailedKeepsItsEvent() {
        const TestDatabase database;
        applyText(database, R"(
channels: {a: {kind: in_app}}
routes: {r: {event: alert, to: a}}
workflows:
  live: {event: live, steps: [{id: one, wait_for: taken}, {id: two, wait_for: never}]}
  broken: {event: broken, steps: [{id: one, deliver: a, message: '{{event.payload.nothing}}'}]}
  done: {event: done, steps: [{id: one, emit: after}]}
)");
        const Client client(database);
        for (const char* status : {"delivered", "pending", "ambiguous", "failed", "discarded"})
            client.emit("alert", {}, {.dedupeKey = status});
        for (const char* name : {"live", "taken", "broken", "done"})
            client.emit(name);
        drainWithoutSending(database);
        settlePending(database, "(select dedupe_key from signalbox.events where id = f.event_id)");
        drainWithoutSending(database);
        client.emit("undispatched");

        QCOMPARE(maintainAfter(database, days(6)).at("events"), 0);
        maintainAfter(database, days(2));
        QCOMPARE(namesLeft(database), "pending ambiguous failed live taken broken undispatched");
        maintainAfter(database, days(23));
        QCOMPARE(namesLeft(database), "pending ambiguous live taken undispatched");
        QCOMPARE(database.text("select string_agg(status, ', ' order by id) from signalbox.effects"),
                 "pending, ambiguous");
    }

    void aLateFailureIsKeptFromWhenItFailed() {
        const TestDatabase database;
        applyText(database, "workflows: {w: {event: a, steps: [{id: s, sleep: 40d}, {id: e, emit: b, payload: {x: "
                            "'{{event.payload.none}}'}}]}}");
        Client(database).emit("a");
        drainWithoutSending(database);
        database.advanceClock(days(41));
        drainWithoutSending(database);
        maintainAfter(database, days(29));
        QCOMPARE(database.count("executions where state = 'failed'"), 1);
        maintainAfter(database, days(2));
        QCOMPARE(database.count("events"), 0);
    }

    void itWorksWhereAllTablesArePublished() {
        const TestDatabase database;
        database.query("create publication everything for all tables");
        Client(database).emit("a");
        drainWithoutSending(database);
        database.query("select signalbox.fold_counters()");
        QCOMPARE(maintainAfter(database, days(8)).at("events"), 1);
    }

    void invokedExecutionsGoByTheirFinishTime() {
        const TestDatabase database;
        applyText(database, "workflows: {w: {queue: slow, steps: [{id: s, sleep: 10d}]}}");
        Client(database).invoke("w");
        drainWithoutSending(database);
        QCOMPARE(maintainAfter(database, days(10)).at("executions"), 0);
        drainWithoutSending(database);
        QCOMPARE(maintainAfter(database, days(6)).at("executions"), 0);
        QCOMPARE(maintainAfter(database, days(1)).at("executions"), 1);
    }

    void aPreviewCountsWhatARunRemovesAndNothingIsLeftBehind() {
        const TestDatabase database;
        applyText(database, "channels: {a: {kind: in_app}}\nroutes: {r: {event: b, to: a}}\n"
                            "workflows: {w: {event: a, steps: [{id: s, wait_for: b}]}}");
        const Client client(database);
        client.emit("a");
        database.query(
            "select signalbox.emit_event('b', p_dedupe_key => (n % 2500)::text) from generate_series(1, 2600) n");
        Worker(database).drain();
        database.query("select signalbox.mark_inbox_read(array(select id from signalbox.effects))");
        replayEvents(database, {client.emit("b", {}, {.dedupeKey = "1"})});
        database.advanceClock(days(8));

        const MaintenanceCounts expected{
            {"dedupe_hits", 101}, {"dedupe_keys", 2500}, {"effects", 2501}, {"events", 2501}, {"executions", 1}};
        for (const auto& [what, count] : runMaintenance(database, {.dryRun = true}))
            QCOMPARE(count, expected.at(what));
        QCOMPARE(database.count("events"), 2501);

        const auto stopped = runMaintenance(
            database, {.progress = [](const MaintenanceCounts& counts) { return counts.at("events") == 0; }});
        QVERIFY(stopped.at("events") > 0 && stopped.at("events") < 2501);
        runMaintenance(database);
        runMaintenance(database);
        for (const char* table : {"event_log", "dispatched_batches", "dedupe_hit_log", "lookback_index", "replay_log",
                                  "execution_log", "execution_steps", "execution_outcomes", "effect_ledger",
                                  "open_effects", "effect_outcomes", "effect_attempts", "inbox_messages"})
            QVERIFY2(database.count(table) == 0, table);
        QCOMPARE(database.count("counters where metric ~ '^(effects|executions|waits)' and value <> 0"), 0);
    }
};

SIGNALBOX_TEST(MaintenanceTest);
#include "maintenance_test.moc"
