#include "models/forms/yaml_completion.h"
#include "tests/console/console_driver.h"
#include "ui/widgets/flow_view.h"
#include "ui/widgets/yaml_editor.h"

#include <QtWidgets>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

namespace {

void openFormOf(Console& console, const QString& name, const QString& button) {
    console.goTo("Definitions");
    int row = -1;
    console.waitFor(name, [&] {
        const Records& records = console.find<RecordView>("Definitions").records().records();
        row = static_cast<int>(idsOf(records).indexOf(QRegularExpression("\\w+ " + name)));
        return row >= 0;
    });
    console.clickCell("Definitions", row);
    console.click(button);
    console.waitFor("the form", [&] { return console.find<QPushButton>("confirm").isEnabled(); });
}

YamlEditor& openEditor(Console& console) {
    console.goTo("Definitions");
    console.click("Editor");
    console.expect("no mistakes");
    return console.find<YamlEditor>("YAML");
}

} // namespace

class ConsoleDefinitionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aThresholdIsLoweredTriedNarrowedAppliedAndRolledBack() {
        const TestDatabase database;
        applyText(database, shopDefinitions("http://127.0.0.1:9/"));
        for (int invoice = 0; invoice < 60; ++invoice)
            Client(database).emit("invoice.paid", {{"invoiceId", "inv-" + std::to_string(invoice)},
                                                   {"currency", invoice < 12 ? "USD" : "EUR"},
                                                   {"total", invoice < 40   ? 600
                                                             : invoice < 45 ? 2000
                                                                            : 10}});
        database.advanceClock(std::chrono::hours(20));
        const Json before = currentDefinitions(database).document;
        Console console(database);

        openFormOf(console, "large-payments", "Edit…");
        console.type("Value", "500");
        console.click("confirm");
        console.expect("inbox would have got 40 more events.");
        console.expect("+ filter.total: [{gte: 500}]");
        console.expect("inv-39");
        console.click("Cancel");

        console.click("Add a condition");
        console.choose("Field", "currency");
        console.type("Value", "USD");
        console.click("confirm");
        console.expect("inbox would have got 12 more events.");
        console.expect("inbox would have got 5 fewer events.");
        QCOMPARE(currentDefinitions(database).document, before);
        console.type("Note", "dollars only");
        console.confirm();
        QCOMPARE(currentDefinitions(database).document["routes"]["large-payments"]["filter"],
                 Json::parse(R"({"total": [{"gte": 500}], "currency": ["USD"]})"));

        console.click("History");
        console.expectRows("History", 2);
        console.expect("dollars only");
        console.clickCell("History", 1);
        console.click("Roll back to this…");
        console.expect("inbox would have got 12 fewer events.");
        console.confirm();
        console.expectRows("History", 3);
        QCOMPARE(currentDefinitions(database).document, before);
    }

    void aFormKeepsWhatItCannotShowAndWhatWasTyped() {
        const TestDatabase database;
        applyText(database,
                  "events: {a: &e {schema: {properties: {n: {type: number}, s: {type: string}}}, filterable: [n, s]},"
                  " b: *e}\n"
                  "channels: {one: {kind: in_app}, two: {kind: in_app},"
                  " mail: {kind: email, url: 'smtp://a.example', from: a@a.example, to: b@a.example}}\n"
                  "routes: {odd: {event: [a, b], filter: {n: [{lt: 1}, {gt: 9}], s: ['x, y']}, to: [one, two],"
                  " digest: {window: 5m, max: 7}}}\n");
        Console console(database);
        openFormOf(console, "odd", "Duplicate…");
        console.type("Event", "other");
        console.type("Event", "a, b");
        console.goLive();
        const Json routes = currentDefinitions(database).document["routes"];
        QCOMPARE(routes["odd-copy"], routes["odd"]);

        openFormOf(console, "mail", "Edit…");
        QVERIFY(console.find<QCheckBox>("tls").isChecked());
        console.find<QCheckBox>("tls").click();
        console.goLive();
        QCOMPARE(currentDefinitions(database).document["channels"]["mail"]["tls"], Json(false));

        openFormOf(console, "two", "Edit…");
        console.click("Preview");
        console.find("error");
        QVERIFY(console.find<QPushButton>("confirm").isEnabled());
        console.click("Cancel");
        console.click("Remove…");
        console.expect("[route odd]");
        console.expect("[route odd-copy]");
    }

    void aRouteIsMadeFromAnEventThatNothingDefines() {
        const TestDatabase database;
        applyText(database, "channels: {inbox: {kind: in_app}}");
        for (const char* host : {"web1", "db1"})
            Client(database).emit("disk.full", {{"host", host}, {"percent", 97}});
        Console console(database);
        console.goTo("Events");
        console.clickCell("Events", 0);
        console.click("Route events like this one…");
        console.waitFor("its fields", [&] { return !console.find<QLineEdit>("Message").text().isEmpty(); });
        console.click("Add a condition");
        QCOMPARE(console.find<QLineEdit>("Value").text(), "db1");
        console.click("confirm");
        console.expect("inbox would have got 1 more event.");
        console.expect("disk.full: host db1, percent 97");
        console.confirm();
        QCOMPARE(
            currentDefinitions(database).document["events"]["disk.full"],
            Json::parse(R"({"schema": {"properties": {"host": {"type": "string"}}}, "filterable": {"host": "host"}})"));
    }

    void theEditorMarksMistakesAndOverwritesNobodyInSilence() {
        const TestDatabase database;
        const QString shop = toQString(shopDefinitions("http://127.0.0.1:9/"));
        applyText(database, shop.toStdString());
        Console console(database);
        YamlEditor& editor = openEditor(console);
        const QString text = editor.text();
        editor.setText(QString(text).replace("[inbox]", "[inbx]"));
        console.expect("1 mistake");
        console.click("Next mistake");
        int line = 0;
        int column = 0;
        editor.getCursorPosition(&line, &column);
        QVERIFY(editor.text(line).mid(column).startsWith("inbx"));
        VERIFY_CONTAINS(editor.annotation(line), "did you mean \"inbox\"");
        QVERIFY(!console.find<QPushButton>("Review…").isEnabled());

        editor.setText(QString(text).replace("gte: 1000", "gte: 500"));
        applyText(database,
                  QString(shop).replace("gte: 1000", "gte: 2000").replace("timeout: 3d", "timeout: 4d").toStdString(),
                  {.by = "grace"});
        console.expect("grace has applied revision 2");
        console.click("Review…");
        console.expect("Someone else has changed the route large-payments");
        console.expect("- filter.total: [{gte: 2000}]");
        console.confirm();
        console.expect("Revision 3");
        QVERIFY(editor.text().contains("gte: 500") && editor.text().contains("timeout: 4d"));
    }

    void editsOutlastTheWindow() {
        const TestDatabase database;
        {
            Console console(database);
            console.keepSettings();
            openEditor(console).setText("retention: 9d\n");
        }
        Console console(database);
        QCOMPARE(openEditor(console).text(), "retention: 9d\n");
    }

    void completionKnowsKeysNamesAndFields_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* before, const char* expected) {
            QTest::newRow(expected) << before << expected;
        };
        row("rou", "routes");
        row("routes:\n  r:\n    event: a\n    th", "throttle");
        row("routes:\n  r: {event: invoice.paid, to: [hook, in", "inbox");
        row("routes:\n  r:\n    event: invoice.paid\n    filter:\n      cu", "currency");
        row("routes:\n  r:\n    filter: {total: [{g", "gt gte");
        row("routes:\n  large-payments:\n    message: \"Got {{event.payload.t", "total");
        row("channels:\n  hook:\n    # a comment\n    o", "oauth2 order_by");
        row("channels:\n  c: {kind: web", "webhook websocket");
        row("workflows:\n  w:\n    steps:\n      - id: a\n        wait_for: ord", "order.placed");
        row("workflows:\n  w:\n    steps:\n    - id: a\n      sleep: 1s\n    - for", "for_each");
    }

    void completionKnowsKeysNamesAndFields() {
        QFETCH(QString, before);
        QFETCH(QString, expected);
        const CheckedDefinitions shop({DefinitionsFile{"", shopDefinitions("http://127.0.0.1:9/")}});
        QCOMPARE(completionAfter(before, shop.document(), shop.compilation().known.events).choices.join(' '), expected);
    }

    void theMapMarksTroubleAndFollowsOneNodeAmongHundreds() {
        const TestDatabase database;
        std::string yaml = "channels:\n";
        for (int channel = 0; channel < 30; ++channel)
            yaml += "  c" + std::to_string(channel) + ": {kind: in_app}\n";
        yaml += "routes:\n";
        for (int route = 0; route < 100; ++route)
            yaml += QString("  r%1: {event: e%2, to: c%3}\n").arg(route).arg(route % 20).arg(route % 30).toStdString();
        applyText(database, yaml);
        for (const char* name : {"e1", "e1", "e1", "stray"})
            Client(database).emit(name, Json::object());
        Worker(database).drain();
        database.query("select signalbox.pause_channel('c1', 'a test')");
        database.advanceClock(std::chrono::minutes(30));
        Console console(database);
        console.goTo("Map");
        console.expect("1 in trouble · 1 event that nothing takes · 95 routes that never fired");
        auto& view = console.find<FlowView>("Map");
        console.waitFor("the layout", [&] { return view.places().nodes.size() == 151; });
        for (const QRectF& node : view.places().nodes)
            QCOMPARE(
                std::ranges::count_if(view.places().nodes, [&](const QRectF& other) { return other.intersects(node); }),
                1);

        console.choose("Focus", "c1 ·");
        console.waitFor("its paths", [&] { return view.map().nodes.size() == 7; });
        QCOMPARE(view.map().nodes["channel c1"].state, "Paused");
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.mapFromScene(view.places().nodes["route r1"].center()));
        console.expect("event: e1");
        console.waitFor("its path", [&] { return view.map().edges.size() == 2; });
        QCOMPARE(view.map().edges.last().perHour, 6);
        console.click("Show rows");
        console.expectRows("Deliveries", 3);
    }

    void aScheduleIsAddedPausedAndRun() {
        const TestDatabase database;
        Console console(database);
        console.goTo("Definitions");
        console.chooseFromMenu("Add", "Schedule…");
        console.type("Name", "nightly");
        console.goLive();
        console.goTo("Schedules");
        console.click("Pause…");
        console.confirm();
        console.click("Run now…");
        console.confirm();
        QCOMPARE(database.count("schedules where paused") + database.count("events where name = 'day.closed'"), 2);
    }
};

SIGNALBOX_TEST(ConsoleDefinitionsTest);
#include "definitions_test.moc"
