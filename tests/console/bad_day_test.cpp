#include "app/demo/demo.h"
#include "signalbox/oversight/queries/problems.h"
#include "tests/console/console_driver.h"
#include "tests/support/program.h"
#include "tests/support/troubled_receiver.h"

#include <QClipboard>
#include <QMimeData>
#include <QPushButton>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

class BadDayTest : public QObject {
    Q_OBJECT

    static int number(const Database& database, const std::string& sql) {
        return static_cast<int>(database.query(sql).value().integer());
    }

    /// Selects the problem once it has grown to its full size, and returns its cause.
    static QString selectProblem(Console& console, const QString& subject, int count) {
        int found = -1;
        console.waitFor(subject, [&] {
            for (int row = 0; row < console.find<RecordView>("Problems").model()->rowCount(); ++row) {
                if (console.cell("Problems", row, "subject") == subject &&
                    console.cell("Problems", row, "count") == formatCount(count))
                    found = row;
            }
            return found >= 0;
        });
        console.clickCell("Problems", found);
        return console.cell("Problems", found, "cause");
    }

    static void drop(QWidget& target, const QString& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        const QPoint place = target.mapTo(target.window(), target.rect().center());
        QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(target.window()->windowHandle(), &enter);
        QApplication::sendEvent(target.window()->windowHandle(), &release);
    }

private Q_SLOTS:
    void cleanup() { waitForBackgroundWork(); }

    void theDemosIncidentIsSettledInTheWindow() {
        const QTemporaryDir folder;
        {
            const BuiltInDatabase demo = demoDatabase([&folder] { return folder.path().toStdString(); });
            Console console(demo.profile, {demo});
            console.click("Start an incident");
            const Database database = console.window().session()->actor().forReading();
            console.expect("Failing: ledger, shipping, crm");
            QVERIFY(eventually([&] {
                return number(database, "select sum(count) from signalbox.problems"
                                        " where subject in ('ledger', 'crm', 'shipping', 'renew-plan')") == 1333 &&
                       number(database, "select count(*) from demo.received where channel = 'ledger'") == 480;
            }));
            QCOMPARE(number(database, "select count(*) from signalbox.channels"), 30);
            console.click("Review");
            VERIFY_CONTAINS(selectProblem(console, "ledger", 800), "timed out");
            VERIFY_CONTAINS(selectProblem(console, "crm", 300), "token expired");
            VERIFY_CONTAINS(selectProblem(console, "shipping", 200), "Failed to connect");
            VERIFY_CONTAINS(selectProblem(console, "renew-plan", 33), "custmer");

            console.click("Fix the causes…");
            console.confirm();
            console.click("Save ledger's log…");
            console.chooseFile(folder.filePath("ledger.log"));
            console.expect("Saved 480 lines");

            selectProblem(console, "ledger", 800);
            console.click("Reconcile with a log…");
            console.click("Choose a file…");
            console.chooseFile(folder.filePath("ledger.log"));
            console.expect("POST /hooks/payouts");
            console.choose("Missing ones", "Send them again");
            console.expect("Mark 480 deliveries to ledger as delivered, and send 320 deliveries again?");
            console.confirm();
            for (const auto& [channel, count] : {std::pair{"crm", 300}, {"shipping", 200}}) {
                selectProblem(console, channel, count);
                console.press(Qt::Key_R);
                console.confirm();
            }
            selectProblem(console, "renew-plan", 33);
            console.click("Retry on today's version…");
            console.confirm();

            constexpr int everything = 800 + 300 + 200 + 2 * 33 + 20 * 10;
            const std::string ofTheIncident = " where channel ~ '^(ledger|crm|shipping|partner-)'";
            QVERIFY(eventually([&] {
                return number(database, "select count(*) from signalbox.effects" + ofTheIncident +
                                            " and status = 'delivered'") == everything;
            }));
            for (const char* counted : {"count(*)", "count(distinct message_id)"})
                QCOMPARE(number(database, "select " + std::string(counted) + " from demo.received" + ofTheIncident +
                                              " and handling <> 'refused'"),
                         everything);
            QCOMPARE(
                database.query("select min(message) from signalbox.findings() where level = 'failing'").value().text(),
                "");
        }
        waitForBackgroundWork();
    }

    void anotherIncidentWithAnExportInPlaceOfALog() {
        const TestDatabase database;
        TroubledReceiver shop(database,
                              {.unclear = Answer{502, "Bad Gateway"}, .refusal = {403, "IP 10.1.2.3 is blocked"}});
        const QTemporaryDir folder;
        Console console(database);
        console.goTo("Ambiguous");
        console.expect("Look for it at the receiver");
        drop(console.find("Ambiguous"), writtenFile(folder.filePath("orders.csv"), shop.csvOfOrders()));
        console.expect("The log holds no delivery id of erp");
        console.choose("Missing ones", "Send them again");
        QVERIFY(!console.find<QPushButton>("confirm").isEnabled());

        console.type("Match by", "order.no");
        // Their requests were answered 502, so a line without a status is no proof by itself.
        console.expect("That leaves 24 ambiguous");
        console.type("Only lines with", ";");
        console.expect("Mark 24 deliveries to erp as delivered, and send 16 deliveries again?");
        console.click("Missing");
        console.expect("A-2, sent at");
        console.confirm();

        console.goTo("Problems");
        VERIFY_CONTAINS(selectProblem(console, "partner", 25), "answered 403: IP # is blocked");
        console.expect("Renew them, then retry");
        console.click("Retry…");
        console.confirm();
        console.expect("No problems");
        QCOMPARE(shop.recover(), "65 taken, 0 twice");
    }

    void aPastedLogIsNarrowedToTheRequestsThatWereTaken() {
        const TestDatabase database;
        TroubledReceiver shop(database, {.unclear = Answer::hangUp(), .refusal = {422, "no"}});
        Console console(database);
        console.goTo("Problems");
        selectProblem(console, "erp", 40);
        QApplication::clipboard()->setText(shop.jsonLinesOfAllRequests());
        console.press(Qt::Key_V, Qt::ControlModifier);
        console.expect("Mark 40 deliveries to erp as delivered?");
        console.expect("\"stored\":false");
        console.type("Only lines with", "\"stored\":true");
        // At once, and before the log has been read again.
        QVERIFY(!console.find<QPushButton>("confirm").isEnabled());
        console.expect("Mark 24 deliveries to erp as delivered?");
        console.confirm();
        QCOMPARE(database.count("effects where status = 'ambiguous'"), 16);

        console.search(database.text("select signalbox.delivery_id(effect_key) from signalbox.decisions"));
        console.expect("Evidence from pasted text: line ");
        console.click("Reopen…");
        console.type("Note", "Not sure after all");
        console.confirm();
        QCOMPARE(database.count("effects where status = 'ambiguous'"), 17);

        console.goTo("Problems");
        selectProblem(console, "partner", 25);
        console.click("Acknowledge…");
        console.confirm();
        console.expect("It comes back if it recurs");
        QCOMPARE(database.count("findings() where kind = 'failed_effects'"), 0);
    }
};

SIGNALBOX_TEST(BadDayTest);
#include "bad_day_test.moc"
