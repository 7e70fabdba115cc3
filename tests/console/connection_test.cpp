#include "tests/console/console_driver.h"
#include "tests/support/program.h"
#include "tests/support/receiver.h"

#include <QtWidgets>

#include <QTcpSocket>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

class ConsoleConnectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readOnlyWithAWrongPasswordFirstAndThenARestart() {
        TestServer server;
        const TestDatabase database(server);
        const Receiver receiver;
        applyText(database, shopDefinitions(receiver.url()));
        emitPayments(database, 1, 2);
        database.query("create role ana login password 'it''s; right' in role signalbox_operator");
        const QString rules = toQString((server.cluster().dataFolder() / "pg_hba.conf").string());
        writtenFile(rules, "local all ana scram-sha-256\n" + fileContent(rules));
        server.cluster().stop();
        server.start();

        const TestDatabase other;
        Console console(other);
        console.chooseFromMenu("profile", "Connect to a database…");
        console.type("Name", "production");
        console.type("Connection", toQString(database.url()) + "&user=ana");
        console.type("Password", "wrong-secret");
        console.click("Read-only: no action can change anything");
        console.click("Save and connect");
        console.expect("password authentication failed");
        QVERIFY(!console.text().contains("wrong-secret"));
        console.type("Password", "it's; right");
        console.click("Connect");

        console.goTo("Events");
        console.expectRows("Events", 2);
        console.clickCell("Events", 0);
        console.expect("Read-only");
        QVERIFY(!console.find<QPushButton>("Replay…").isEnabled());
        QVERIFY(!console.find<QPushButton>("Emit…").isEnabled());
        QVERIFY(!errorOf<PermissionDenied>([&] { console.window().session()->actor().queues(); }).isEmpty());
        QSettings().sync();
        const QByteArray saved = fileContent(QSettings().fileName());
        QVERIFY(savedProfiles().at(0).url.contains("user=ana") && !saved.contains("right") &&
                !saved.contains("secret"));

        server.cluster().stop();
        console.expect("The connection is lost. What you see is");
        QCOMPARE(console.find<RecordView>("Events").model()->rowCount(), 2);
        server.start();
        emitPayments(database, 3, 3);
        console.click("1 new");
        console.expectRows("Events", 3);
        QVERIFY(!console.text().contains("connection is lost"));
        QCOMPARE(database.count("workers"), 0);
    }

    void actionsAreOffWhileTheConnectionIsLost() {
        TestServer server;
        const TestDatabase database(server);
        Console console(database);
        console.goTo("Events");
        console.click("Emit…");
        console.type("Event name", "ping");
        server.cluster().stop();
        console.expect("Not connected.");
        QVERIFY(!console.find<QPushButton>("confirm").isEnabled());
        server.start();
        console.click("confirm");
        console.expect("Emitted ping.");
    }

    void aReaderRoleSeesEveryPageAndCannotAct() {
        const TestDatabase database;
        Receiver receiver;
        receiver.answerNext(Answer::hangUp());
        applyText(database, shopDefinitions(receiver.url()));
        emitPayments(database, 1, 1);
        Worker(database).drain();
        database.query("create role viewer login in role signalbox_reader");

        Console console(Database(database.url() + "&user=viewer"));
        console.expect("Read-only");
        console.goTo("Ambiguous");
        console.expect(toQString(receiver.requests().at(0).header("webhook-id")));
        QVERIFY(!console.find<QPushButton>("Discard…").isEnabled());
        console.search("pay-1");
        console.expect("Route large-payments");
        console.goTo("Maintenance");
        console.click("Preview");
        console.expect("A run now would remove:");
    }

    void anOutsideDatabaseIsMigratedOnlyWhenAsked() {
        const Database empty(TestServer::shared().cluster().url(TestServer::shared().createDatabase(false)));
        Console console(Profile{.name = "fresh", .url = toQString(empty.url())});
        console.expect("has no Signalbox schema");
        QVERIFY(empty.query("select to_regnamespace('signalbox')").value().isNull());
        console.click("Create or upgrade the schema");
        console.expect("No events yet");
    }

    void aDatabaseThatCannotBeReachedIsNamed() {
        const QTemporaryDir nowhere;
        Console console(Profile::fromUrl("host=" + nowhere.path() + " dbname=shop password=hunter2"));
        console.expect("shop cannot be reached");
        console.expect(nowhere.path());
        QVERIFY(!console.text().contains("hunter2"));
    }

    void aSupersededSearchIsCancelledAtTheServer() {
        const TestDatabase database;
        emitPayments(database, 1, 3);
        Console console(database);
        console.goTo("Events");
        console.expectRows("Events", 3);
        const auto blocked = [&] { return database.number("select count(*) from pg_locks where not granted"); };
        console.click("Live");
        {
            const auto holder = database.connection();
            const Transaction holding(*holder);
            holder->script("lock table signalbox.dedupe_hit_log");
            console.type("Text in payload", "inv-1");
            // The list, and its histogram.
            QVERIFY(eventually([&] { return blocked() == 2; }));
            console.goTo("Inbox");
            QVERIFY(eventually([&] { return blocked() == 0; }));
            console.goTo("Events");
            console.type("Text in payload", "inv-2");
            QVERIFY(eventually([&] { return blocked() == 2; }));
            const QString first =
                database.text("select max(query_start) from pg_stat_activity where wait_event_type = 'Lock'");
            console.type("Text in payload", "inv-3");
            QVERIFY(eventually([&] {
                return blocked() == 2 &&
                       database.number(
                           "select count(*) from pg_stat_activity where query_start = $1 and state = 'active'",
                           first.toStdString()) == 0;
            }));
        }
        console.expectRows("Events", 1);
        QCOMPARE(console.cell("Events", 0, "dedupe_key"), "pay-3");
    }

    void itListensForHttpOnlyWhenAsked() {
        const TestDatabase database;
        Console console(database);
        console.chooseFromMenu("engine", "Listen for HTTP…");
        console.type("Address", "nonsense");
        console.click("confirm");
        console.find("error");
        console.type("Address", "127.0.0.1:0");
        console.click("confirm");
        console.expect("This emits an event");
        const QString line = console.find<QPlainTextEdit>("Remarks").toPlainText();
        const auto statusOf = [](const QString& command) {
            return runProgram("sh", {"-c", command + " --noproxy '*' -so /dev/null -w '%{http_code}'"}).output;
        };
        QCOMPARE(statusOf(QString(line).replace("Bearer ", "Bearer x")), "401");
        QCOMPARE(statusOf(line), "200");
        console.click("Close");
        console.expect("listening on http://127.0.0.1:");
        console.goTo("Events");
        console.expectRows("Events", 1);
    }
};

SIGNALBOX_TEST(ConsoleConnectionTest);
#include "connection_test.moc"
