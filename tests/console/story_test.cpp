#include "app/demo/demo.h"
#include "signalbox/oversight/queries/effects.h"
#include "tests/console/console_driver.h"
#include "tests/support/pgbouncer.h"
#include "tests/support/receiver.h"

#include <QPushButton>
#include <QSignalSpy>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

class ConsoleStoryTest : public QObject {
    Q_OBJECT

    static void goThroughTheStory(Console& console, const Database& database) {
        Receiver receiver;
        QSignalSpy alerts(&console.desk().fleet(), &Fleet::alerted);
        console.applyFile(toQString(shopDefinitions(receiver.url())));
        console.expect("Add the channel hook");
        console.confirm();

        console.goTo("Events");
        emitPayments(database, 1, 1);
        console.waitFor("the delivery", [&] { return console.cell("Events", 0, "outcome") == "Delivered"; });
        emitPayments(database, 1, 1);
        console.goTo("Dedupe hits");
        console.expectRows("Dedupe hits", 1);
        QCOMPARE(console.cell("Dedupe hits", 0, "dedupe_key"), "pay-1");

        receiver.answerNext(Answer::hangUp());
        emitPayments(database, 2, 2);
        console.goTo("Overview");
        console.expect("1 delivery on hook needs a decision");
        console.waitFor("the notification", [&] { return alerts.size() == 1; });
        console.clickCell("Findings", 0, "message");
        console.expect(toQString(receiver.requests().at(1).header("webhook-id")));
        console.expect("inv-2");
        console.click("Mark delivered…");
        QVERIFY(!console.find<QPushButton>("confirm").isEnabled());
        console.type("Note", "It is in their log");
        console.confirm();
        console.click("Clear filters");
        console.expect("Nothing needs a decision");

        console.search("pay-1");
        console.expect("Delivered to hook.");
        console.click("Replay…");
        console.expect("It would send 0 deliveries and suppress 1.");
        console.click("confirm");
        console.expect("Replayed 1 event: 0 deliveries queued, 1 suppressed.");
        console.click("Show rows: suppressed on hook: already delivered");
        console.expectRows("Deliveries", 1);
        QCOMPARE(console.cell("Deliveries", 0, "status"), "Suppressed");

        console.goTo("Maintenance");
        console.click("Run now…");
        console.click("confirm");
        console.expect("Maintenance has run.");
        console.click("Close");
        console.goTo("Audit");
        console.type("Name, action or note", "their log");
        console.expectRows("Audit", 1);
        VERIFY_CONTAINS(console.cell("Audit", 0, "what"), "as delivered");
        QCOMPARE(receiver.count(), 2);
    }

    static QList<BuiltInDatabase> databasesIn(const QTemporaryDir& folder) {
        const auto path = [&folder] { return folder.path().toStdString(); };
        return {privateDatabase(path), demoDatabase(path)};
    }

private Q_SLOTS:
    void cleanup() { waitForBackgroundWork(); }

    void onThePrivateDatabase() {
        const QTemporaryDir folder;
        {
            const auto builtIn = databasesIn(folder);
            Console console(builtIn[0].profile, builtIn);
            console.expect("No events yet");
            goThroughTheStory(console, console.window().session()->actor().forReading());
        }
        waitForBackgroundWork();
    }

    void throughPgBouncerAsAnObserverWhoTurnsTheEngineOn() {
        const TestDatabase database;
        const PgBouncer pooler;
        const Database pooled(pooler.url(database.name()));
        Console console(pooled);
        database.query("select signalbox.emit_event('early')");
        console.expect("No worker is running");
        QCOMPARE(database.count("workers"), 0);
        console.click("Run the engine here…");
        console.confirm();
        console.expect("Everything is moving");
        goThroughTheStory(console, pooled);
    }

    void fromFirstStartToAResolvedDeliveryInTheDemo() {
        const QTemporaryDir folder;
        {
            const auto builtIn = databasesIn(folder);
            Console console(builtIn[0].profile, builtIn);
            console.find("Pages");
            const Database own = console.window().session()->actor().forReading();
            console.click("Try with sample traffic");
            console.expect("Sample traffic");
            console.goTo("Ambiguous");
            console.expect("got it once");
            const QString key =
                toQString(console.find<RecordView>("Ambiguous").currentRecord().as<EffectRow>().effectKey);
            console.press(Qt::Key_D);
            console.type("Note", "The receiver has it");
            console.confirm();
            const Database demo = console.window().session()->actor().forReading();
            QCOMPARE(demo.query("select status from signalbox.effects where effect_key = $1", key.toStdString())
                         .value()
                         .text(),
                     "delivered");

            for (const char* page : {"Events", "Dedupe hits", "Deliveries", "Executions", "Waiting", "Inbox",
                                     "Definitions", "Audit", "Demo receiver"}) {
                console.goTo(page);
                console.clickCell(page, 0);
                console.waitFor("details",
                                [&] { return !console.find("Details").property("plainText").toString().isEmpty(); });
                QVERIFY2(!console.text().contains("cannot be read"), qPrintable(console.text()));
            }
            QCOMPARE(own.query("select count(*) from signalbox.events").value().integer(), 0);
        }
        waitForBackgroundWork();
    }

    void aSecondCopyOfTheDemoTakesOver() {
        const QTemporaryDir folder;
        const Profile demo = databasesIn(folder)[1].profile;
        auto first = std::optional(demo.start());
        const OpenedDatabase second = demo.start();
        const Database database(second.url.toStdString());
        Worker worker(database);
        worker.start();
        const auto received = [&] { return database.query("select count(*) from demo.received").value().integer(); };
        QVERIFY(eventually([&] { return received() > 0; }));
        first.reset();
        const auto before = received();
        QVERIFY(eventually([&] { return received() > before; }));
    }
};

SIGNALBOX_TEST(ConsoleStoryTest);
#include "story_test.moc"
