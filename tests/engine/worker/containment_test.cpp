#include "signalbox/events/payload_schema.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"

#include <fmt/format.h>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class ContainmentTest : public QObject {
    Q_OBJECT

    /// Runs `action`, which is PL/pgSQL, before each row that goes into the table and meets the condition.
    static void sabotage(const Database& database, const std::string& table, const std::string& condition,
                         const std::string& action) {
        database.connection()->script(
            "create function sabotage() returns trigger language plpgsql as $$ begin if " + condition + " then " +
            action + "; end if; return new; end $$; create trigger sabotage before insert on signalbox." + table +
            " for each row execute function sabotage()");
    }
    static Database withTimeout(const Database& database) {
        return Database(database.url() + "&options=-c%20statement_timeout%3D700");
    }

private slots:
    void aWorkerRunsOnFewConnections_data() {
        QTest::addColumn<int>("limit");
        QTest::newRow("six") << 6;
        QTest::newRow("fewer than it wants") << 3;
        QTest::newRow("any number") << -1;
    }
    void aWorkerRunsOnFewConnections() {
        QFETCH(int, limit);
        const TestDatabase database;
        const std::string role = "few_" + database.name();
        database.connection()->script(
            fmt::format("create role {0} login connection limit {1}; grant usage on schema signalbox to {0};"
                        "grant all on all tables in schema signalbox to {0};"
                        "grant all on all sequences in schema signalbox to {0};"
                        "grant all on all functions in schema signalbox to {0}",
                        role, limit));
        applyText(database, "channels: {inbox: {kind: in_app}}\nworkflows: {w: {event: ordered, steps:"
                            " [{id: a, wait_for: paid}, {id: b, deliver: inbox, message: paid}]}}");
        database.query("select signalbox.emit_event(name) from generate_series(1, 400) n, "
                       "unnest('{ordered,paid}'::text[]) name order by n, name");
        Worker worker(Database(database.url() + "&user=" + role), {.concurrency = 32});
        worker.start();
        int most = 0;
        QVERIFY(eventually([&] {
            most = std::max(most, database.number("select count(*) from pg_stat_activity where usename = $1", role));
            return database.count("inbox_messages") == 400;
        }));
        QVERIFY2(most <= 6, qPrintable(QString::number(most)));
    }

    void anEventThatTimesOutAloneIsSetAside() {
        const TestDatabase database;
        applyText(database, "channels: {inbox: {kind: in_app}}\nroutes: {a: {event: slow, to: [inbox]}, b: {event: "
                            "other, to: [inbox]}}");
        sabotage(database, "effect_ledger", "(select payload from signalbox.event_log where id = new.event_id) = '13'",
                 "perform pg_sleep(60)");
        database.query(
            "select signalbox.emit_events('slow', array(select to_jsonb(n) from generate_series(1, 1000) n))");
        const EventId other = Client(database).emit("other");
        Worker(withTimeout(database)).drain();

        QCOMPARE(database.count("effects where status = 'delivered'"), 1000);
        QCOMPARE(database.count("events where dispatch_state = 'dispatched'"), 1000);
        VERIFY_CONTAINS(
            database.text(
                "select payload::text || ' ' || dispatch_error from signalbox.events where dispatch_state = 'failed'"),
            "13 it cannot be matched even alone: canceling statement due to statement timeout");
        QVERIFY(database.number("select id from signalbox.effects where event_id = $1", other) < 100);
        QCOMPARE(database.number("select sum(value) from signalbox.counters where metric = 'emitted'"), 1001);
    }

    void aWaitThatCannotBeEndedFailsAlone_data() {
        QTest::addColumn<QString>("step");
        QTest::newRow("looking back") << "wait_for: paid";
        QTest::newRow("timing out") << "wait_for: never, timeout: 1s";
    }
    void aWaitThatCannotBeEndedFailsAlone() {
        QFETCH(QString, step);
        const TestDatabase database;
        applyText(database, "workflows: {w: {steps: [{id: s, " + step.toStdString() + "}]}}");
        sabotage(database, "execution_steps",
                 "(select input from signalbox.execution_log where id = new.execution_id) = '13'", "raise 'unlucky'");
        database.query("select signalbox.invoke_task('w', to_jsonb(n)) from generate_series(1, 50) n");
        Client(database).emit("paid", {});
        database.query("select signalbox.run_matcher()");
        Worker worker(database);
        worker.start();
        QVERIFY(eventually([&] { return database.count("executions where finished_at is not null") == 50; }));
        QCOMPARE(database.text("select string_agg(input::text || ' ' || error, '') from signalbox.executions where "
                               "state <> 'completed'"),
                 "13 step s: it cannot be matched even alone: unlucky");
    }

    void aResultThatPostgresRefusesFailsAlone_data() {
        QTest::addColumn<QString>("number");
        QTest::newRow("too small") << "1e-20000";
        QTest::newRow("too precise") << "0." + QString(20000, '1');
    }
    void aResultThatPostgresRefusesFailsAlone() {
        QFETCH(QString, number);
        const TestDatabase database;
        Worker worker(database);
        worker.define({.name = "t", .run = [&](Context& context) {
                           return context.input() == Json(150) ? Json::number(number.toStdString()) : context.input();
                       }});
        database.query("select signalbox.invoke_task('t', to_jsonb(n)) from generate_series(1, 300) n");
        worker.drain();
        QCOMPARE(database.count("executions where result = input"), 299);
        VERIFY_CONTAINS(database.text("select error from signalbox.executions where state = 'failed'"),
                        "result cannot be stored");
    }

    void aMessageThatPostgresRefusesFailsAlone() {
        const TestDatabase database;
        applyText(
            database,
            "channels: {inbox: {kind: in_app}}\nroutes: {r: {event: e, to: [inbox], message: '{{event.payload}}'}}");
        sabotage(database, "inbox_messages", "new.message = '13'", "raise 'unlucky'");
        database.query("select signalbox.emit_events('e', array(select to_jsonb(n) from generate_series(1, 50) n))");
        Worker(database).drain();
        QCOMPARE(database.count("inbox_messages"), 49);
        QCOMPARE(database.text("select reason from signalbox.effects where status = 'failed'"),
                 "the message cannot be stored: unlucky");
    }

    void ofJobsThatDieTogetherOnlyOneKeepsBeingBlamed() {
        const TestDatabase database;
        applyText(database, "workflows: {w: {steps: [{id: s, emit: e}]}}");
        database.query("select signalbox.invoke_task('w', to_jsonb(n)) from generate_series(1, 200) n");
        for (int deaths = 0; deaths < 10; ++deaths) {
            database.query("select signalbox.claim_jobs('dies', null, '{}', 200, '1 second')");
            database.advanceClock(2s);
        }
        Worker(database).drain();
        QCOMPARE(database.count("executions where state = 'completed'"), 199);
        VERIFY_CONTAINS(database.text("select error from signalbox.executions where state = 'failed'"),
                        "10 workers in a row died");
    }

    void aFloodedQueueHoldsUpNoOther() {
        const TestDatabase database;
        applyText(database, "workflows: {flood: {event: e, steps: [{id: s, emit: done}]}, other: {queue: other, steps: "
                            "[{id: s, emit: done}]}}");
        database.query("select count(*) from signalbox.emit_events('e', array_fill('{}'::jsonb, '{20000}'))");
        database.query("select signalbox.dispatch_events(20000)");
        const ExecutionId other = Client(database).invoke("other", {});
        drainWithoutSending(database);
        QVERIFY(
            database.count(
                "execution_outcomes where finished_at > (select finished_at from signalbox.executions where id = $1)",
                other) > 10'000);
    }

    void aCircleIsWarnedOfAndStopped() {
        const TestDatabase database;
        const auto report = applyText(
            database, "workflows:\n  storm: {event: e, steps: [{id: a, emit: e}, {id: b, emit: e}, {id: c, emit: e}]}");
        QCOMPARE(report.warnings.size(), 1U);
        VERIFY_CONTAINS(report.warnings[0].c_str(),
                        "test.yaml:2: what the workflow storm emits leads back to its own event");
        Client(database).emit("e", {});
        drainWithoutSending(database);
        QCOMPARE(database.count("events where name = 'e'"), 1 + 3 + 10000);
        VERIFY_CONTAINS(database.text("select error from signalbox.executions where state = 'failed' limit 1"),
                        "10000 events have followed from");
    }

    void aCircleOfTwoIsWarnedOfAndAChainIsNot() {
        const TestDatabase database;
        const auto warningsFor = [&](const std::string& last) {
            return applyText(database, "workflows: {one: {event: a, steps: [{id: s, emit: b}]}, two: {event: b, steps: "
                                       "[{id: s, emit: " +
                                           last + "}]}}")
                .warnings.size();
        };
        QCOMPARE(warningsFor("a"), 2U);
        QCOMPARE(warningsFor("c"), 0U);
    }

    void aSchemaWhoseReferencesDoubleIsRefused() {
        for (const char* keyword : {"allOf", "anyOf", "oneOf"}) {
            Json levels{{"d30", Json::object()}};
            for (int level = 0; level < 30; ++level) {
                const Json next{{"$ref", "#/definitions/d" + std::to_string(level + 1)}};
                levels.set('d' + std::to_string(level), {{keyword, Json::array({next, next})}});
            }
            VERIFY_CONTAINS(errorOf<InvalidInput>([&] {
                                PayloadSchema({{"definitions", levels}, {"$ref", "#/definitions/d0"}});
                            }),
                            "more than 10000 schemas to one value");
        }
    }

    void aSchemaThatDoublesWithThePayloadsDepthGivesUp() {
        const Json again{{"items", Json{{"$ref", "#"}}}};
        const PayloadSchema schema(Json{{"allOf", Json::array({again, again})}});
        QVERIFY(schema.problems(Json::parse("[[[[1]]]]")).empty());
        VERIFY_CONTAINS(errorOf<SchemaViolation>(
                            [&] { schema.check(Json::parse(std::string(50, '[') + std::string(50, ']')), "e"); }),
                        "too costly to check");
        QVERIFY(schema.problems(Json::array(std::vector<Json>(200000, 1))).empty());
    }

    void aBrokenTableTriggerIsNamed_data() {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("problem");
        QTest::newRow("renamed") << "alter table t rename id to key"
                                 << "t no longer has the column id";
        QTest::newRow("dropped column") << "alter table t drop id"
                                        << "t no longer has the column id";
        QTest::newRow("disabled") << "alter table t disable trigger all"
                                  << "it is disabled";
        QTest::newRow("dropped table") << "drop table t"
                                       << "it, or its table, has been dropped";
    }
    void aBrokenTableTriggerIsNamed() {
        QFETCH(QString, change);
        QFETCH(QString, problem);
        const TestDatabase database;
        database.query("create table public.t (id int, other int)");
        applyText(database, "table_triggers: {changes: {table: t, on: [update], columns: [id], emit: e}}");
        QCOMPARE(database.count("troubles"), 0);
        database.query(change.toStdString());
        QCOMPARE(database.text("select message from signalbox.troubles"),
                 "the table trigger changes is broken: " + problem);
    }

    void aPartitionIsNamedBesideItsTable() {
        const TestDatabase database;
        database.connection()->script("create table public.m (id int) partition by list (id);"
                                      "create table public.m1 partition of m for values in (1) partition by list (id);"
                                      "create table public.m11 partition of m1 default");
        applyText(database,
                  "table_triggers: {a: {table: m, on: [insert], emit: a}, b: {table: m1, on: [insert], emit: b},"
                  " c: {table: m11, on: [insert], emit: c}}");
        database.query("insert into m values (1)");
        QCOMPARE(
            database.text(
                "select string_agg(concat_ws(' ', payload ->> 'table', payload ->> 'partition'), ', ' order by name)"
                " from signalbox.events"),
            "public.m public.m11, public.m1 public.m11, public.m11");
    }
};

SIGNALBOX_TEST(ContainmentTest);
#include "containment_test.moc"
