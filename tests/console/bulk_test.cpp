#include "signalbox/core/process_identity.h"
#include "tests/console/console_driver.h"
#include "tests/support/receiver.h"

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

class ConsoleBulkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aChannelIsResumedAfterAnOutageAndDrains() {
        const TestDatabase database;
        Receiver receiver;
        receiver.setRecording(false);
        receiver.answerAlways(Answer::hangUp());
        applyText(database, shopDefinitions(receiver.url(), ", concurrency: 32"));
        emitPayments(database, 1, 5100);
        Worker worker(database);
        worker.start();

        Console console(database);
        console.expect("hook paused itself");
        QVERIFY(eventually([&] { return database.count("effects where owner is null") == 5100; }));
        const int pending = database.count("effects where status = 'pending'");
        QVERIFY(pending >= 5000);
        console.expect(formatCount(pending) + " deliveries wait");
        receiver.answerAlways({});
        console.click("Resume the channel…");
        console.expect("Resume hook and send " + formatCount(pending) + " pending deliveries");
        console.confirm();
        console.waitFor("the drain", [&] { return console.cell("Channels", 0, "delivered") == formatCount(pending); });
        QCOMPARE(console.cell("Channels", 0, "pending"), "0");
        QCOMPARE(receiver.count(), 5100);
        console.clickCell("Channels", 0, "ambiguous");
        console.expectRows("Ambiguous", 5100 - pending);
    }

    void fiveThousandAreSettledInOneActionAndLaterOnesAreLeft() {
        const TestDatabase database;
        Receiver receiver;
        receiver.setRecording(false);
        receiver.answerAlways({500, "oops"});
        applyText(database, shopDefinitions(receiver.url(), ", pause_after: 0, concurrency: 64"));
        emitPayments(database, 1, 5000);
        Worker(database).drain();

        Console console(database);
        console.goTo("Ambiguous");
        console.click("All that match");
        console.click("Discard…");
        console.expect("Discard 5,000 deliveries");
        emitPayments(database, 5001, 5001);
        Worker(database).drain();
        console.type("Note", "Reconciled by hand");
        console.confirm();
        QCOMPARE(database.count("effects where status = 'discarded' and reason = 'Reconciled by hand'"), 5000);
        console.expectRows("Ambiguous", 1);
    }

    void yesterdaysEventsAreReplayedWithPreviewStopAndReport() {
        const TestDatabase database;
        const Receiver receiver;
        applyText(database, shopDefinitions(receiver.url()));
        database.advanceClock(std::chrono::hours(0));
        emitPayments(database, 1, 1200);
        Client(database).emit("order.placed", {{"invoiceId", "inv-0"}});
        drainWithoutSending(database);
        database.advanceClock(std::chrono::hours(24));
        emitPayments(database, 1201, 1210);
        drainWithoutSending(database);
        QString widened = toQString(shopDefinitions(receiver.url()));
        applyText(database, widened.replace("gte: 1000", "gte: 1").toStdString());

        Console console(database);
        console.chooseFromMenu("Style of times", "UTC");
        console.goTo("Events");
        console.choose("Event name", "invoice.paid");
        console.choose("Time", "Yesterday");
        console.click("All that match");
        console.click("Replay…");
        console.expect("Replay 1,200 events");
        console.expect("It would send 1,200 deliveries and suppress 1,200.");
        QCOMPARE(database.count("effects"), 1210);
        {
            // The first batch is held at a lock, so that Stop comes in the middle.
            const auto holder = database.connection();
            const Transaction holding(*holder);
            holder->script("lock table signalbox.replay_log");
            console.click("confirm");
            database.waitUntilBlocked();
            console.expect("0 of 1,200");
            console.click("Stop");
        }
        console.expect("Stopped after");
        const int replayed = database.count("replay_log");
        QVERIFY(replayed > 0 && replayed < 1200);
        console.expect("Stopped after " + formatCount(replayed) + " of 1,200");
        QCOMPARE(database.count("effects where channel = 'inbox'"), replayed);
        console.click("Show rows: suppressed on hook: already pending");
        console.expectRows("Deliveries", 100);
        QCOMPARE(console.cell("Deliveries", 99, "status"), "Suppressed");
    }

    void theSecondConsoleIsToldWhoResolvedIt() {
        const TestDatabase database;
        Receiver receiver;
        receiver.answerNext(Answer::hangUp());
        applyText(database, shopDefinitions(receiver.url()));
        emitPayments(database, 1, 1);
        Worker(database).drain();

        Console first(database);
        Console second(database);
        for (Console* console : {&first, &second}) {
            console->goTo("Ambiguous");
            console->click(console == &first ? "Mark delivered…" : "Send again…");
            console->type("Note", "Checked");
        }
        first.confirm();
        second.click("confirm");
        second.expect("Nothing was changed.");
        second.expect("Already marked delivered by " + toQString(localOperatorName()));
        Worker(database).drain();
        QCOMPARE(receiver.count(), 1);
    }

    void failedDeliveriesAreRetriedAndQueuesPaused() {
        const TestDatabase database;
        Receiver receiver;
        receiver.answerNext({400, "no"});
        applyText(database, shopDefinitions(receiver.url()));
        emitPayments(database, 1, 3);
        Worker(database).drain();

        Console console(database);
        console.clickCell("Queues", 0);
        console.click("Pause queue…");
        console.confirm();
        console.expect("the queue internal is paused");
        console.goTo("Deliveries");
        console.click("All that match");
        console.click("Retry failed…");
        console.expect("Retry 1 failed delivery");
        console.confirm();
        Worker(database).drain();
        QCOMPARE(database.count("effects where status = 'delivered'"), 3);
    }
};

SIGNALBOX_TEST(ConsoleBulkTest);
#include "bulk_test.moc"
