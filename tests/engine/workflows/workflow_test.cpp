#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class WorkflowTest : public QObject {
    Q_OBJECT

    static std::string orders() {
        return DefinitionsFile::read(SIGNALBOX_SOURCE_DIR "/resources/examples/orders.yaml").bytes;
    }
    static std::string ordersWith(const std::string& from, const std::string& to) {
        std::string text = orders();
        return text.replace(text.find(from), from.size(), to);
    }
    static Json payment(const std::string& invoice) {
        return {{"invoiceId", invoice}, {"currency", "EUR"}, {"total", Json::number("12345678901234567890123.10")}};
    }

private slots:
    void theExampleReleasesAPaidOrderAndChasesAnUnpaidOne() {
        const TestDatabase database;
        QVERIFY(applyText(database, orders()).warnings.empty());
        const Client client(database);
        client.emit("order.placed", {{"invoiceId", "paid"}}, {.metadata = {{"trace", "t-1"}}});
        const EventId unpaid = client.emit("order.placed", {{"invoiceId", "<unpaid>"}});
        drainWithoutSending(database);
        QCOMPARE(database.count("waits"), 2);

        client.emit("invoice.paid", payment("paid"));
        drainWithoutSending(database);
        QCOMPARE(database.text("select payload || metadata from signalbox.events where name = 'order.released'"),
                 R"({"total": 12345678901234567890123.10, "trace": "t-1", "invoiceId": "paid"})");

        database.advanceClock(73h);
        drainWithoutSending(database);
        QCOMPARE(database.text("select message from signalbox.effect_ledger where effect_key = $1",
                               unpaid.text() + ":ops-inbox:chase-payment/remind"),
                 "Invoice <unpaid> is unpaid after three days");
        QCOMPARE(database.count("executions where state = 'completed'"), 2);
        QCOMPARE(database.count("events where name = 'order.released'"), 1);
    }

    void theExampleRoutesNorwayAsText() {
        const TestDatabase database;
        applyText(database, orders());
        for (const char* country : {"NO", "SE"}) {
            Json paid = payment(country);
            paid.set("customer", {{"country", country}});
            Client(database).emit("invoice.paid", paid);
        }
        drainWithoutSending(database);
        QCOMPARE(database.count("effects where channel = 'billing-hook'"), 2);
        QCOMPARE(database.text("select string_agg(e.payload ->> 'invoiceId', ',') from signalbox.effects f "
                               "join signalbox.events e on e.id = f.event_id where channel = 'ops-inbox'"),
                 "NO");
    }

    void aChangedWorkflowLeavesAWaitingExecutionOnItsVersion() {
        const TestDatabase database;
        applyText(database, orders());
        const Client client(database);
        client.emit("order.placed", {{"invoiceId", "old"}});
        drainWithoutSending(database);

        applyText(database, ordersWith("emit: order.released", "emit: order.shipped"));
        client.emit("order.placed", {{"invoiceId", "new"}});
        client.emit("invoice.paid", payment("old"));
        client.emit("invoice.paid", payment("new"));
        drainWithoutSending(database);
        QCOMPARE(database.text("select string_agg(name || ' ' || (payload ->> 'invoiceId'), ', ' order by name) "
                               "from signalbox.events where name in ('order.released', 'order.shipped')"),
                 "order.released old, order.shipped new");
    }

    void aPlaceholderNeverWidensAFilter_data() {
        QTest::addColumn<QString>("payload");
        QTest::addColumn<QString>("error");
        QTest::newRow("absent") << "{}"
                                << "{{event.payload.invoiceId}} has no value";
        QTest::newRow("null") << R"({"invoiceId": null})"
                              << "is null";
        QTest::newRow("operator") << R"({"invoiceId": {"exists": true}})"
                                  << "a filter cannot use";
        QTest::newRow("list") << R"({"invoiceId": ["a", "b"]})"
                              << "a filter cannot use";
        QTest::newRow("number") << R"({"invoiceId": 7})"
                                << "takes string";
    }
    void aPlaceholderNeverWidensAFilter() {
        QFETCH(QString, payload);
        QFETCH(QString, error);
        const TestDatabase database;
        applyText(database, orders());
        database.query("select signalbox.emit_event('order.placed', $1)", payload.toStdString());
        drainWithoutSending(database);
        const QString recorded = database.text("select error from signalbox.executions where state = 'failed'");
        VERIFY_CONTAINS(recorded, "step payment: ");
        VERIFY_CONTAINS(recorded, error);
        QCOMPARE(database.count("waits"), 0);
    }

    void aCircleStopsAtItsLimit() {
        const TestDatabase database;
        applyText(database, R"(
workflows:
  ping: {event: ping, steps: [{id: answer, emit: pong}]}
  pong: {event: pong, steps: [{id: answer, emit: ping}]}
)");
        Client(database).emit("ping");
        drainWithoutSending(database);
        QCOMPARE(database.count("events where name like 'p%'"), 17);
        VERIFY_CONTAINS(database.text("select error from signalbox.executions where state = 'failed'"), "chain of 16");
    }

    void anInvokedWorkflowSleepsAndBranches() {
        const TestDatabase database;
        applyText(database, R"(
channels: {inbox: {kind: in_app}}
workflows:
  later:
    steps:
      - {id: pause, sleep: 2h}
      - {id: loud, if: event.payload.urgent, deliver: inbox, message: loud}
      - {id: quiet, if: steps.loud.skipped, deliver: inbox, message: '{{#event.payload.tags}}[{{.}}]{{/event.payload.tags}}'}
)");
        const ExecutionId id = Client(database).invoke("later", {{"tags", Json::array({"a", 1.5})}});
        drainWithoutSending(database);
        QCOMPARE(stateOf(database, id), "waiting");
        database.advanceClock(2h);
        drainWithoutSending(database);
        QCOMPARE(database.text("select string_agg(effect_key || ' ' || message, '') from signalbox.effect_ledger"),
                 QString::fromStdString(id.text() + ":inbox:later/quiet [a][1.5]"));
    }
};

SIGNALBOX_TEST(WorkflowTest);
#include "workflow_test.moc"
