#include "tests/console/console_driver.h"
#include "tests/support/receiver.h"

#include <QtWidgets>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

class ConsoleInvestigationTest : public QObject {
    Q_OBJECT

    static Json payment(const char* invoice, const char* currency) {
        return {{"invoiceId", invoice}, {"currency", currency}, {"total", 250}};
    }

private Q_SLOTS:
    void theTraceSaysWhyAnInvoiceNeverAlerted() {
        const TestDatabase database;
        Receiver receiver;
        receiver.setScript([](const ReceivedRequest& request) {
            const QString body = toQString(request.body);
            return body.contains("inv-4712")   ? Answer{422, "unknown account"}
                   : body.contains("inv-4713") ? Answer::hangUp()
                                               : Answer();
        });
        applyText(database, shopDefinitions(receiver.url()));
        const Client client(database);
        client.emit("invoice.paid", payment("inv-4711", "USD"));
        client.emit("invoice.paid", payment("inv-4712", "EUR"));
        client.emit("invoice.paid", payment("inv-4713", "EUR"));
        const EventId repeated = client.emit("invoice.paid", payment("inv-4714", "EUR"), {.dedupeKey = "key-1"});
        client.emit("invoice.paid", payment("inv-4715", "EUR"), {.dedupeKey = "key-1"});
        // More than one slice of a search lies on top of them.
        database.query("select count(*) from signalbox.emit_events('noise', array_fill('{}'::jsonb, array[25000]))");
        Worker(database).drain();
        replayEvents(database, {repeated}, {.by = "ana"});

        Console console(database);
        console.search("A customer says invoice inv-4711 never alerted.");
        console.expect("No route matched. Route euro-payments: currency is \"USD\", wanted \"EUR\".");
        console.expect("total is 250, wanted ≥ 1000");
        console.search("inv-4712");
        console.expect("It failed, and hook certainly did not accept it");
        console.expect("unknown account");
        console.search("INV-4713");
        console.expect("It may or may not have reached hook");
        console.search(toQString(repeated.text()));
        console.expect("Deduplicated: 1 later emit with its key was dropped. 1 had another payload");
        console.expect("A repeat to hook by ana was suppressed");
        console.follow("1 repeat dropped");
        console.expectRows("Dedupe hits", 1);
        QCOMPARE(console.cell("Dedupe hits", 0, "comparison"), "Differs");
        console.press(Qt::Key_Left, Qt::AltModifier);
        console.expect("Replayed by ana");
        console.search("inv-0000");
        console.expect("Nothing matches");
    }

    void aStuckOrderIsResumedWithItsNearMiss() {
        const TestDatabase database;
        const Receiver receiver;
        applyText(database, shopDefinitions(receiver.url()));
        const Client client(database);
        client.emit("order.placed", {{"invoiceId", "inv-7"}});
        const EventId miss = client.emit("invoice.paid", payment("inv-7", "USD"));
        // Other invoices look more like the wanted one than USD looks like EUR.
        for (const char* other : {"inv-8", "inv-9"})
            client.emit("invoice.paid", payment(other, "EUR"));
        drainWithoutSending(database);

        Console console(database);
        console.click("Waiting");
        console.clickCell("Waiting", 0);
        QVERIFY(console.cell("Waiting", 0, "deadline").startsWith("2 d 23 h"));
        console.expect("currency is \"USD\", wanted \"EUR\"");
        console.expect("No worker that is alive serves chase-payment");
        console.follow("Resume with this event");
        QCOMPARE(console.find<QLineEdit>("Event id").text(), toQString(miss.text()));
        console.confirm();
        console.expect("Nothing is waiting");

        drainWithoutSending(database);
        console.goTo("Executions");
        console.clickCell("Executions", 0);
        console.expect("payment   Resumed");
        QCOMPARE(console.cell("Executions", 0, "state"), "Completed");
        QCOMPARE(database.count("execution_steps where event_id = $1", miss), 1);
    }

    void waitsAreTimedOutAndCancelledAndExecutionsRetried() {
        const TestDatabase database;
        const Receiver receiver;
        applyText(database, shopDefinitions(receiver.url()));
        for (const char* invoice : {"inv-1", "inv-2", "inv-3"})
            Client(database).emit("order.placed", {{"invoiceId", invoice}});
        drainWithoutSending(database);

        Console console(database);
        console.goTo("Waiting");
        console.type("Text in filter", "inv-2");
        console.expectRows("Waiting", 1);
        console.clickCell("Waiting", 0);
        console.click("Time out now…");
        console.confirm();
        drainWithoutSending(database);
        QCOMPARE(database.text("select input ->> 'invoiceId' from signalbox.executions where state = 'completed'"),
                 "inv-2");

        console.goTo("Executions");
        console.expectRows("Executions", 3);
        console.click("All that match");
        console.click("Cancel…");
        console.expect("Cancel 2 executions");
        console.confirm();
        console.choose("State", "Cancelled");
        console.expectRows("Executions", 2);
        console.clickCell("Executions", 1);
        console.click("Retry…");
        console.confirm();
        console.expectRows("Executions", 1);
        QCOMPARE(database.count("executions where state = 'cancelled'"), 1);
    }
};

SIGNALBOX_TEST(ConsoleInvestigationTest);
#include "investigation_test.moc"
