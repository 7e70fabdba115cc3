#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;
using std::chrono::days;

class RetentionTest : public QObject {
    Q_OBJECT

    static void defineChase(const Database& database, const std::string& stepsBefore = {}) {
        applyText(database, R"(
retention: 2d
events: {paid: {schema: {type: object, properties: {n: {type: integer}}}, filterable: [n]}}
channels: {inbox: {kind: in_app}}
workflows:
  chase:
    event: ordered
    steps: [)" + stepsBefore + R"(
      {id: payment, wait_for: paid, filter: {n: ["{{event.payload.n}}"]}, timeout: 1h},
      {id: remind, if: steps.payment.timed_out, deliver: inbox, message: unpaid}]
)");
    }
    static void orderAndPay(const Database& database, int count) {
        database.query("select signalbox.emit_event(name, jsonb_build_object('n', n))"
                       " from generate_series(1, $1) n, unnest('{ordered,paid}'::text[]) name order by n, name",
                       count);
    }
    static MaintenanceCounts heldAfter(const TestDatabase& database, Duration step) {
        database.advanceClock(step);
        MaintenanceCounts preview;
        MaintenanceCounts held;
        runMaintenance(database, {.dryRun = true, .held = &preview});
        runMaintenance(database, {.held = &held});
        return preview == held ? held : MaintenanceCounts{{"the preview differs", 1}};
    }
    static int paymentsTaken(const TestDatabase& database) {
        return database.count("execution_steps where step = 'payment' and event_id is not null");
    }

private slots:
    void paymentsOutlastThreeDaysWithoutAWorker() {
        const TestDatabase database;
        defineChase(database);
        Worker(database).drain();
        orderAndPay(database, 2000);
        database.advanceClock(days(3));
        Worker(database).drain();
        QCOMPARE(paymentsTaken(database), 2000);
        QCOMPARE(database.count("inbox_messages"), 0);
    }

    void anEventStaysForAWaitThatIsYetToCome_data() {
        QTest::addColumn<QString>("stepsBefore");
        QTest::newRow("queued") << "";
        QTest::newRow("asleep") << "{id: nap, sleep: 5d},";
        QTest::newRow("in another wait") << "{id: first, wait_for: approved, timeout: 5d},";
    }
    void anEventStaysForAWaitThatIsYetToCome() {
        QFETCH(QString, stepsBefore);
        const TestDatabase database;
        defineChase(database, stepsBefore.toStdString());
        database.query("select signalbox.set_queue_paused('default', $1)", stepsBefore.isEmpty());
        Client(database).emit("paid", {{"n", 1}});
        orderAndPay(database, 3);
        Client(database).emit("other", {});
        Worker(database).drain();

        QVERIFY(
            (heldAfter(database, days(4)) == MaintenanceCounts{{"live executions", 3}, {"waits to come in chase", 3}}));
        QCOMPARE(database.count("events"), 6);
        database.query("select signalbox.set_queue_paused('default', false)");
        database.advanceClock(days(2));
        Worker(database).drain();
        QCOMPARE(paymentsTaken(database), 3);
        QVERIFY(heldAfter(database, days(3)).empty());
        QCOMPARE(database.count("events"), 0);
    }

    void aTaskKeepsEveryNameUnlessItListsItsOwn() {
        for (const bool lists : {false, true}) {
            const TestDatabase database;
            Worker worker(database);
            const auto run = [](Context& context) {
                context.sleep("nap", days(30));
                context.waitForEvent("wait", {.event = "other"});
            };
            worker.define({.name = "slow",
                           .run = run,
                           .waitsFor = lists ? std::optional(std::vector<std::string>{"paid"}) : std::nullopt});
            const ExecutionId execution = Client(database).invoke("slow", {});
            Client(database).emit("paid", {});
            Client(database).emit("other", {});
            worker.drain();
            QCOMPARE(heldAfter(database, days(10))["waits to come in slow"], lists ? 1 : 2);
            database.advanceClock(days(21));
            worker.drain();
            QCOMPARE(stateOf(database, execution), lists ? "failed" : "completed");
        }
    }

    void historyStaysAfterItsLastActivityAndWhileItIsUnread() {
        const TestDatabase database;
        applyText(database, "channels: {inbox: {kind: in_app}}\nworkflows: {w: {event: e, steps:"
                            " [{id: nap, sleep: 14d}, {id: tell, deliver: inbox, message: hello}]}}");
        Client(database).emit("e", {});
        Client(database).invoke("w", {});
        Worker(database).drain();
        database.advanceClock(days(15));
        Worker(database).drain();
        const auto mark = [&](bool read) {
            database.query("select signalbox.mark_inbox_read(array(select id from signalbox.effects), $1)", read);
        };

        mark(true);
        QVERIFY((heldAfter(database, days(6)) == MaintenanceCounts{{"recent activity", 2}}));
        mark(false);
        QVERIFY((heldAfter(database, days(100)) == MaintenanceCounts{{"unread inbox messages", 2}}));
        QCOMPARE(database.count("inbox_messages") + database.count("executions"), 4);
        mark(true);
        QVERIFY(heldAfter(database, 0s).empty());
        QCOMPARE(database.count("inbox_messages") + database.count("executions") + database.count("events"), 0);
    }

    void whatAnOpenTransactionRevivesIsPassedOver() {
        const TestDatabase database;
        applyText(database, "workflows: {w: {event: e, steps: [{id: nap, sleep: 1h}]}}");
        Client(database).emit("e", {});
        Client(database).emit("e", {});
        Worker(database).drain();
        database.query("select signalbox.cancel_executions(array(select id from signalbox.executions))");
        database.advanceClock(days(8));

        Connection psql(database.url());
        Transaction open(psql);
        psql.query("select signalbox.retry_executions(array(select id from signalbox.executions limit 1))");
        QCOMPARE(runMaintenance(database).at("events"), 1);
        open.commit();
        Worker(database).drain();
        QCOMPARE(database.text("select string_agg(state, ' ') from signalbox.executions"), "completed");
    }

    void aProgramsDefinitionOutlastsTheFiles() {
        const TestDatabase database;
        const Json schema = Json::parse(R"({"properties": {"n": {"type": "integer"}}})");
        const std::string alike = "events: {paid: {schema: " + schema.dump() + ", filterable: [n]}}";
        for (const bool programFirst : {true, false}) {
            if (!programFirst)
                applyText(database, alike);
            Worker(database).define({.name = "paid", .schema = schema, .filterable = {"n"}, .dedupeWindow = days(9)});
            applyText(database, alike);
            QCOMPARE(database.text("select signalbox.dedupe_window('paid') = '9 days'"), "t");
            applyText(database,
                      "channels: {inbox: {kind: in_app}}\nroutes: {r: {event: paid, filter: {n: [1]}, to: [inbox]}}");
            QCOMPARE(database.text("select origin || ' ' || (dedupe_window = '9 days') || ' ' || (fields ? 'n')"
                                   " from signalbox.event_definitions where name = 'paid'"),
                     "code true true");
        }
    }
};

SIGNALBOX_TEST(RetentionTest);
#include "retention_test.moc"
