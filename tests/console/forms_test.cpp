#include "tests/console/console_driver.h"
#include "tests/support/program.h"
#include "tests/support/receiver.h"

#include <QtWidgets>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

class ConsoleFormsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void emittingStartsFromTheSchemaAndMarksErrors() {
        const TestDatabase database;
        const Receiver receiver;
        applyText(database, shopDefinitions(receiver.url()));
        Console console(database);
        console.goTo("Events");
        console.click("Emit…");
        console.choose("Event name", "invoice.paid");
        const auto& payload = console.find<QPlainTextEdit>("Payload");
        QCOMPARE(Json::parse(payload.toPlainText().toStdString()),
                 (Json{{"invoiceId", ""}, {"currency", "EUR"}, {"total", 0}}));

        console.type("Payload", "{\n\"invoiceId\": \"a\",\n\"currency\": \"EUR\",\n\"total\": \"ten\"\n}");
        console.expect("/total: ");
        QCOMPARE(payload.extraSelections().at(0).cursor.selectedText(), "\"total\": \"ten\"");
        QVERIFY(!console.find<QPushButton>("confirm").isEnabled());
        console.type("Payload", "{\n\"invoiceId\": oops\n}");
        console.expect("line 2");
        QCOMPARE(payload.extraSelections().at(0).cursor.selectedText(), "\"invoiceId\": oops");

        console.type("Payload", R"({"invoiceId": "a", "currency": "EUR", "total": 12345678901234567890123.10})");
        console.click("confirm");
        console.click("Show rows");
        console.expect("\"total\": 12345678901234567890123.10");
    }

    void aChannelAndARouteAreMadeWithoutYaml() {
        const TestDatabase database;
        const Receiver receiver;
        Worker worker(database);
        worker.start();
        Console console(database);
        console.goTo("Definitions");
        console.chooseFromMenu("Add", "Event…");
        console.type("Name", "invoice.paid");
        console.type("Example", R"({"total": 5, "customer": {"country": "DE"}})");
        console.click("Propose");
        console.expect("customer_country");
        console.goLive();

        console.chooseFromMenu("Add", "Channel…");
        console.type("Name", "billing");
        console.choose("Kind", "webhook");
        console.type("url", receiver.url("/billing").c_str());
        console.type("secret", "whsec_d3JpdHRlbiBvdXQ=");
        console.click("confirm");
        console.find("error");
        QCOMPARE(database.count("channels"), 0);
        console.type("secret", "");
        console.goLive();

        console.choose("Kind", "Channel");
        console.expectRows("Definitions", 1);
        console.clickCell("Definitions", 0);
        console.click("Send a test message…");
        console.click("confirm");
        console.expect("Delivered to billing.");
        console.click("Close");
        QCOMPARE(receiver.count(), 1);

        console.chooseFromMenu("Add", "Route…");
        console.type("Name", "large-nordic");
        console.choose("Event", "invoice.paid");
        console.click("Add a condition");
        console.choose("Field", "customer_country");
        console.type("Value", "NO, 007");
        console.click("Add a condition");
        console.choose("Field", "total");
        console.choose("Comparison", "is at least");
        console.type("Value", "lots");
        console.click("confirm");
        console.expect("is a number, and \"lots\" is not");
        console.type("Value", "1000");
        console.goLive();
        for (const int total : {999, 1000})
            Client(database).emit("invoice.paid", {{"total", total}, {"customer", Json{{"country", "NO"}}}});
        QVERIFY(eventually([&] { return receiver.count() == 2; }));
        VERIFY_CONTAINS(toQString(receiver.requests().back().body), "1000");

        const QTemporaryDir folder;
        console.chooseFromMenu("Files", "Export file…");
        console.chooseFile(folder.filePath("exported.yaml"));
        console.expect("Exported the definitions.");
        const DefinitionsFile file = DefinitionsFile::read(folder.filePath("exported.yaml").toStdString());
        QVERIFY(applyDefinitions(database, file).changes.empty());
        QCOMPARE(applyDefinitions(TestDatabase(), file).changes.size(), 3);

        console.click("Edit…");
        console.waitFor("its settings", [&] { return !console.find<QLineEdit>("url").text().isEmpty(); });
        console.type("timeout", "3s");
        console.goLive();
        console.expect("timeout: 3s");
        console.choose("Kind", "Route");
        console.waitFor("the route", [&] { return console.cell("Definitions", 0, "name") == "large-nordic"; });
        console.clickCell("Definitions", 0);
        console.click("Remove…");
        console.expect("Remove the route large-nordic");
        console.confirm();
        QCOMPARE(database.count("event_subscriptions"), 0);
    }

    void aMistakeInAFileIsNamedByLineAndChangesNothing() {
        const TestDatabase database;
        Console console(database);
        console.applyFile("channels:\n  inbox: {kind: in_app}\nroutes:\n  all: {event: a, to: [inbx]}\n");
        console.expect("shop.yaml:4:");
        QVERIFY(!console.find<QPushButton>("confirm").isEnabled());
        QCOMPARE(database.count("channels"), 0);
    }

    void anImportCountsAndNamesBadLines() {
        const TestDatabase database;
        const QTemporaryDir folder;
        Console console(database);
        console.goTo("Events");
        console.click("Import…");
        console.chooseFile(
            writtenFile(folder.filePath("events.jsonl"), "{\"id\": 1}\n{\"id\": 1}\n{broken}\n{\"id\": 2}\n"));
        console.expect("Import events.jsonl");
        console.type("Event name", "ping");
        console.type("Dedupe field", "id");
        console.expect("Line 4: ping {\"id\":2}, key 2");
        console.click("confirm");
        console.expect("2\nstored\n1\nrepeated\n1\nrefused");
        console.expect("Line 3: ");
        console.click("Show rows: stored");
        console.expectRows("Events", 2);
    }

    void aTableIsPreviewedAsEventsBeforeAnyIsStored() {
        const TestDatabase database;
        applyText(database, "events: {paid: {schema: {properties: {id: {type: string}, total: {type: number}}}}}");
        const QTemporaryDir folder;
        Console console(database);
        console.goTo("Events");
        console.click("Import…");
        console.chooseFile(writtenFile(folder.filePath("paid.csv"), "March\nId;Total\n007;1,250\n"));
        console.expect("Import paid.csv");
        console.type("Event name", "paid");
        console.expect("may be 1250 or 1.250");
        console.choose("Decimal mark", "Comma");
        console.expect(R"(Line 3: paid {"id":"007","total":1.250})");
        QCOMPARE(database.count("events"), 0);
        console.click("confirm");
        console.expect("1\nstored");
    }

    void exportsAreWholeAndRunNothing() {
        const TestDatabase database;
        const QTemporaryDir folder;
        const Json payload{{"n", Json::number("12345678901234567890123.10")}, {"long", std::string(20000, 'x')}};
        emitPayments(database, 1, 250);
        Client(database).emit("ping", payload, {.dedupeKey = "=HYPERLINK(\"x\")"});
        Console console(database);
        console.goTo("Events");
        for (const char* file : {"events.csv", "events.jsonl"}) {
            console.click("Export…");
            console.chooseFile(folder.filePath(file));
            console.waitFor(file, [&] { return QFile::exists(folder.filePath(file)); });
            console.expect("Exported 251 rows.");
        }
        VERIFY_CONTAINS(fileContent(folder.filePath("events.csv")), "\"'=HYPERLINK(\"\"x\"\")\"");
        const QByteArrayList lines = fileContent(folder.filePath("events.jsonl")).trimmed().split('\n');
        QCOMPARE(lines.size(), 251);
        QCOMPARE(Json::parse(lines.first().toStdString())["payload"], payload);
    }
};

SIGNALBOX_TEST(ConsoleFormsTest);
#include "forms_test.moc"
