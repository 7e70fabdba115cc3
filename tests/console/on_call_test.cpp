#include "app/demo/demo.h"
#include "signalbox/oversight/queries/effects.h"
#include "tests/console/console_driver.h"
#include "tests/support/program.h"
#include "tests/support/receiver.h"
#include "ui/widgets/history_chart.h"

#include <QPushButton>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;
using namespace std::chrono_literals;

class OnCallTest : public QObject {
    Q_OBJECT

    static const Plot& plotOf(Console& console, const QString& title) {
        const auto* chart = static_cast<HistoryChart*>(console.find(title).parentWidget());
        console.waitFor("the chart", [&] { return chart->plot().points > 0; });
        return chart->plot();
    }

    /// "Delivered 3, Rejected 2": the sum of each line that has one.
    static QString sumsOf(const Plot& plot) {
        QStringList sums;
        for (const Plot::Line& line : plot.lines) {
            double sum = 0;
            for (const std::optional<double>& value : line.values)
                sum += value.value_or(0);
            if (sum > 0)
                sums.append(line.title + ' ' + QString::number(sum));
        }
        return sums.join(", ");
    }

private Q_SLOTS:
    void aChannelsPageShowsItsAttemptsAndLeadsToTheRowsOfATime() {
        const TestDatabase database;
        Receiver receiver;
        applyText(database, shopDefinitions(receiver.url(), ", concurrency: 1"));
        database.advanceClock({});
        emitPayments(database, 1, 3);
        Worker(database).drain();
        database.advanceClock(3min);
        receiver.answerAlways({401, "expired"});
        emitPayments(database, 4, 12);
        Worker(database).drain();
        database.advanceClock(1min);
        // Or the first finding would be that no worker makes the channel's trial.
        database.query("select signalbox.report_worker('w', '{}', null, '{}')");

        Console console(database);
        console.expect("Failing: hook");
        QCOMPARE(console.cell("Channels", 0, "name"), "hook");
        console.clickCell("Findings", 0, "message");
        console.expect("Paused itself: 5 attempts in a row did not deliver");
        QVERIFY(console.find("Backlog").accessibleDescription().startsWith("4, "));
        VERIFY_CONTAINS(console.find("Oldest pending").accessibleDescription(), "1 min");
        QCOMPARE(console.cell("Problems of the channel", 0, "cause"), "answered 401: expired");
        QCOMPARE(sumsOf(plotOf(console, "Attempts")), "Delivered 3, Rejected 5");
        QCOMPARE(sumsOf(plotOf(console, "Reply codes")), "200 3, 401 5");
        QCOMPARE(std::ranges::count_if(plotOf(console, "Latency").lines[0].values, &std::optional<double>::has_value),
                 2);

        QWidget* canvas = console.find<QAbstractScrollArea>("Attempts").viewport();
        QTest::mousePress(canvas, Qt::LeftButton, {}, canvas->rect().center());
        QTest::mouseRelease(canvas, Qt::LeftButton, {}, {canvas->width() - 1, 20});
        console.expectRows("Deliveries", 5);
        QCOMPARE(console.cell("Deliveries", 0, "status"), "Failed");

        console.press(Qt::Key_Left, Qt::AltModifier);
        console.find("Latency").setFocus();
        for (int step = 0; step < 60; ++step)
            console.press(Qt::Key_Left, step < 30 ? Qt::NoModifier : Qt::ShiftModifier);
        console.press(Qt::Key_Return);
        console.expectRows("Deliveries", 3);

        console.clickCell("Deliveries", 0);
        console.click("Redeliver…");
        console.type("Note", "They lost it");
        console.confirm();
        console.goTo("Channels");
        console.waitFor("the backlog", [&] { return console.find("Backlog").accessibleDescription().startsWith('5'); });
        console.click("Resume…");
        console.expect("Resume hook and send 5 pending deliveries");
    }

    void theBacklogIsAGapWhereNobodyMeasuredIt() {
        const TestDatabase database;
        applyText(database, shopDefinitions("http://127.0.0.1:1/"));
        database.advanceClock({});
        emitPayments(database, 1, 192);
        // As a worker samples: a little less often than the chart has points.
        for (int sample = 0; sample < 12; ++sample) {
            database.query("select signalbox.fold_counters()");
            database.advanceClock(5900ms);
        }
        database.advanceClock(1min);
        Console console(database);
        QString drawn;
        for (const std::optional<double>& value : plotOf(console, "Backlog and lag").lines[0].values)
            drawn += !value ? ' ' : value == 192 ? '-' : '!';
        VERIFY_CONTAINS(drawn, QRegularExpression("^ +-{13,14} +$"));
    }

    void searchFindsWhatAReceiverOrACustomerSees() {
        const TestDatabase database;
        const Receiver receiver;
        applyText(database, shopDefinitions(receiver.url()));
        emitPayments(database, 4711, 4712);
        Worker(database).drain();
        Console console(database);
        for (const char* typed : {"order 4711", "Invoice #4711?", "was inv-4711 paid"}) {
            console.goTo("Overview");
            console.search(typed);
            console.expectRows("Events", 1);
            VERIFY_CONTAINS(console.cell("Events", 0, "payload"), "inv-4711");
        }
        const QString key = database.text("select effect_key from signalbox.effects order by id");
        const QString id = database.text("select signalbox.delivery_id($1)", key.toStdString());
        for (const QString& typed : {id, id.toUpper(), "webhook-id: " + id, '<' + id + "@signalbox.invalid>", key}) {
            console.goTo("Overview");
            console.search(typed);
            console.expectRows("Deliveries", 1);
            console.expect(id);
        }
    }

    void anExportOfAmbiguousHasWhatTheReceiverKnows() {
        const TestDatabase database;
        Receiver receiver;
        receiver.answerAlways({500, "oops"});
        applyText(database, shopDefinitions(receiver.url()));
        emitPayments(database, 1, 1);
        Worker(database).drain();
        const QTemporaryDir folder;
        Console console(database);
        console.goTo("Ambiguous");
        console.click("Export…");
        console.chooseFile(folder.filePath("ambiguous.csv"));
        console.expect("Exported 1 row");
        const QString key = database.text("select effect_key from signalbox.effects");
        for (const QString& part : {toQString(receiver.requests().at(0).header("webhook-id")), key,
                                    '"' + key.left(36) + '"', QString("inv-1"), QString("oops")})
            VERIFY_CONTAINS(fileContent(folder.filePath("ambiguous.csv")), part);
    }

    void aRetryOfAMendedWorkflowOffersTodaysVersion() {
        const TestDatabase database;
        const auto apply = [&](const std::string& field) {
            applyText(database, "channels: {box: {kind: in_app}}\nworkflows: {w: {event: invoice.paid, steps: [{id: s, "
                                "deliver: box, message: '{{event.payload." +
                                    field + "}}'}]}}");
        };
        apply("totl");
        emitPayments(database, 1, 33);
        Worker(database).drain();
        apply("total");
        Console console(database);
        console.goTo("Executions");
        console.click("All that match");
        console.click("Retry…");
        console.expect("33 executions keep the steps of an older version");
        console.click("On today's version of the workflow");
        console.expect("Retry 33 executions on today's version");
        console.confirm();
        Worker(database).drain();
        QCOMPARE(database.count("executions where state = 'completed'"), 33);
    }

    void eachFormOpensInItsFirstField() {
        const TestDatabase database;
        applyText(database, shopDefinitions("http://127.0.0.1:1/"));
        Console console(database);
        console.waitFor("the page to have the keyboard",
                        [&] { return console.find("overview").isAncestorOf(console.window().focusWidget()); });
        for (const auto& [page, button, field] : {std::array{"Definitions", "Route…", "Name"},
                                                  {"Definitions", "Channel…", "Name"},
                                                  {"Channels", "Pause…", "Note"},
                                                  {"Ambiguous", "Reconcile with a log…", "Choose a file…"}}) {
            console.goTo(page);
            page == QString("Definitions") ? console.chooseFromMenu("Add", button) : console.click(button);
            QCOMPARE(console.find("confirm").window()->focusWidget(), &console.find(field));
            console.click("Cancel");
        }
    }

    void aRangeThatEndsBeforeItBeginsIsRefused() {
        const TestDatabase database;
        Console console(database);
        console.goTo("Deliveries");
        console.choose("Time", "Between");
        console.find<QDateTimeEdit>("From").setDate(QDate::currentDate().addYears(1));
        console.click("Show");
        console.expect("It must begin before it ends");
    }

    void anotherDatabaseIsOpenedOnlyAfterAskingIfThatStopsTheEngine() {
        const TestDatabase database;
        const TestDatabase other;
        const auto builtIn = [](const char* name, const TestDatabase& which) {
            return BuiltInDatabase{
                {.name = name, .start = [url = toQString(which.url())] { return OpenedDatabase{url}; }}};
        };
        Console console(builtIn("Own", database).profile, {builtIn("Own", database), builtIn("Other", other)});
        console.waitFor("the engine",
                        [&] { return console.window().session() && console.window().session()->engine().isRunning(); });
        console.chooseFromMenu("profile", "Other");
        console.expect("This window is the engine of Own");
        console.click("Cancel");
        QVERIFY(console.window().session()->engine().isRunning());
        console.chooseFromMenu("profile", "Other");
        console.confirm();
        QVERIFY(eventually([&] { return database.count("live_workers") == 0 && other.count("live_workers") == 1; }));
    }

    void cleanup() { waitForBackgroundWork(); }
};

SIGNALBOX_TEST(OnCallTest);
#include "on_call_test.moc"
