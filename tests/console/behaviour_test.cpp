#include "models/tables/keyset_model.h"
#include "signalbox/oversight/queries/events.h"
#include "tests/console/console_driver.h"
#include "tests/support/receiver.h"
#include "ui/pages/pages.h"

#include <QtWidgets>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

class ConsoleBehaviourTest : public QObject {
    Q_OBJECT

    static QString keyOf(const Record& event) { return toQString(event.as<EventRow>().dedupeKey); }

    static void checkWidgets(Console& console) {
        const QWidget& window = console.window();
        QCOMPARE(window.size(), QSize(1280, 720));
        QVERIFY(window.minimumSizeHint().width() <= 1280 && window.minimumSizeHint().height() <= 720);
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            if (!widget->isVisible())
                continue;
            if (const auto* label = qobject_cast<const QLabel*>(widget))
                QCOMPARE(label->textFormat(), Qt::PlainText);
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            if (button)
                QVERIFY2(button->width() >= button->minimumSizeHint().width(), qPrintable(button->text()));
            if (const auto* table = qobject_cast<const RecordView*>(widget))
                QVERIFY2(table->horizontalScrollBar()->maximum() == 0, qPrintable(table->accessibleName()));
            if (widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy())
                QVERIFY2(!widget->accessibleName().isEmpty() || (button && !button->text().isEmpty()),
                         widget->metaObject()->className());
        }
    }

private Q_SLOTS:
    void cleanup() { theme::setMode(theme::Mode::System); }

    void everyPageFitsAndKeepsTextPlain_data() {
        QTest::addColumn<bool>("full");
        QTest::newRow("empty and light") << false;
        QTest::newRow("full and dark") << true;
    }

    void everyPageFitsAndKeepsTextPlain() {
        QFETCH(bool, full);
        theme::setMode(full ? theme::Mode::Dark : theme::Mode::Light);
        const TestDatabase database;
        Receiver receiver;
        const std::string markup = "<h1>big</h1><img src=x>&amp;";
        if (full) {
            receiver.answerAlways({500, markup});
            applyText(database, toQString(shopDefinitions(receiver.url()))
                                    .replace(" hook:", ' ' + QString(60, 'h') + ':')
                                    .replace("[hook]", '[' + QString(60, 'h') + ']')
                                    .append("schedules: {yearly: {cron: '@yearly', emit: year.began}}")
                                    .toStdString());
            database.query("insert into signalbox.quarantined_deliveries (received_at, problem_id, fingerprint, size, "
                           "source, cause, reason, headers, body)"
                           " values (now(), gen_random_uuid(), gen_random_uuid(), 1, 'shop', $1, $1, '{}', "
                           "convert_to($1, 'UTF8'))",
                           markup);
            const Client client(database);
            client.emit(std::string(120, 'n'));
            client.emit("order.placed", {{"invoiceId", markup}});
            const Json payload{{"invoiceId", markup + "!"},
                               {"currency", "EUR"},
                               {"total", 1000},
                               {"zzzzzzzzzzzz", std::string(1'040'000, 'x')}};
            for (int repeat = 0; repeat < 2; ++repeat)
                client.emit("invoice.paid", payload, {.dedupeKey = markup + std::string(60'000, 'k')});
            Worker(database).drain();
        }
        Console console(database);
        const QStringList withMarkup{"Events",  "Dedupe hits", "Ambiguous", "Executions",
                                     "Waiting", "Inbox",       "Quarantine"};
        for (const PageEntry& page : pageEntries()) {
            console.goTo(page.title);
            if (page.id == "map" || page.id == "editor") {
                console.expect(page.id == "editor" ? "no mistakes" : full ? "in trouble" : "Nothing flows yet");
            } else if (page.id == "overview" || page.id == "maintenance") {
                console.expect(page.id == "maintenance" ? "vacuum" : full ? "decision" : "No events yet");
            } else if (page.id == "channels") {
                console.expect(full ? "has 1 problem" : "No channel yet");
            } else if (page.id == "workflows") {
                console.expect(full ? "Backlog" : "No workflow yet");
            } else if (page.id == "stories") {
                console.expect("No event says what it is about yet");
            } else if (page.id == "timeline") {
                console.find("Copy as Markdown");
            } else if (full) {
                // The newest event is the engine's own.
                console.clickCell(page.title, page.id == "events" ? 1 : 0);
                console.expect(withMarkup.contains(page.title) ? toQString(markup) : "selected");
            } else {
                console.expect(page.id == "definitions" ? " rows" : "0 rows");
            }
            QCoreApplication::processEvents();
            checkWidgets(console);
        }
        if (!full)
            return;
        console.goTo("Events");
        const QAbstractItemModel* events = console.find<RecordView>("Events").model();
        QVERIFY(events->index(1, 4).data(Qt::ToolTipRole).toString().startsWith("<qt>&lt;h1&gt;"));
        console.follow("Copy");
        QCOMPARE(Json::parse(QApplication::clipboard()->text().toStdString())["zzzzzzzzzzzz"].text().size(), 1'040'000);
        console.follow("Show all");
        console.waitFor("all of it", [&] {
            return console.find<QPlainTextEdit>("Payload").document()->characterCount() > 1'040'000;
        });
    }

    void newRowsWaitBehindThePill() {
        const TestDatabase database;
        emitPayments(database, 1, 3);
        Console console(database);
        console.goTo("Events");
        console.expectRows("Events", 3);
        emitPayments(database, 4, 5);
        console.expectRows("Events", 5);

        console.clickCell("Events", 1);
        emitPayments(database, 6, 42);
        console.find("37 new");
        const auto& table = console.find<RecordView>("Events");
        QCOMPARE(table.model()->rowCount(), 5);
        QCOMPARE(table.currentIndex().row(), 1);
        console.click("37 new");
        console.expectRows("Events", 42);
        QCOMPARE(keyOf(table.currentRecord()), "pay-4");
        console.press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), table.currentRecord().id);

        console.press(Qt::Key_Escape);
        QTest::mouseMove(table.viewport(), {50, 40});
        console.waitFor("the pointer", [&] { return table.hoveredRow() == 1; });
        emitPayments(database, 43, 43);
        console.find("1 new");
        QCOMPARE(console.cell("Events", 1, "dedupe_key"), "pay-41");
        QTest::mouseMove(&console.find("Search"));
    }

    void scrollingHoldsABoundedWindowInBothDirections() {
        const TestDatabase database;
        emitPayments(database, 1, 2450);
        Console console(database);
        console.goTo("Events");
        console.expectRows("Events", KeysetModel::pageSize);
        auto& table = console.find<RecordView>("Events");
        const auto scrollUntil = [&](bool down, const QString& key) {
            console.waitFor(key, [&] {
                down ? table.scrollToBottom() : table.scrollToTop();
                const Records& rows = table.records().records();
                return keyOf(down ? rows.last() : rows.first()) == key;
            });
            QCOMPARE(table.model()->rowCount(), KeysetModel::maxRows);
            const int top = keyOf(table.records().records().first()).mid(4).toInt();
            for (int row = 0; row < KeysetModel::maxRows; ++row)
                QCOMPARE(keyOf(table.records().records()[row]), "pay-" + QString::number(top - row));
        };
        scrollUntil(true, "pay-1");
        scrollUntil(false, "pay-2450");
    }

    void theSearchFieldReachesEveryPageAndAction() {
        const TestDatabase database;
        Console console(database);
        const auto jump = [&](const QString& typed, const QString& wanted) {
            console.type("Search", typed);
            QAbstractItemView* offers = console.find("Search").findChild<QCompleter*>()->popup();
            console.waitFor(wanted, [&] { return offers->model()->index(0, 0).data() == wanted; });
            QTest::keyClick(offers, Qt::Key_Down);
            QTest::keyClick(offers, Qt::Key_Return);
        };
        for (const PageEntry& page : pageEntries()) {
            jump("go " + page.title.toLower(), "Go to " + page.title);
            console.find(page.id);
        }
        jump("discard deliveries", "Deliveries: Discard…");
        console.expect("First select the rows that it is for.");
        jump("events emit", "Events: Emit…");
        console.find("Payload");
    }

    void hiddenPagesDoNotPoll() {
        const TestDatabase database;
        Console console(database);
        console.goTo("Events");
        console.expect("0 rows");
        const auto& events = console.find<RecordView>("Events");
        console.goTo("Dedupe hits");
        emitPayments(database, 1, 1);
        for (int hits = 1; hits <= 2; ++hits) {
            emitPayments(database, 1, 1);
            console.expectRows("Dedupe hits", hits);
        }
        QCOMPARE(events.model()->rowCount(), 0);
    }

    void thePageItsFiltersAndTheTimeStyleAreRemembered() {
        const TestDatabase database;
        emitPayments(database, 1, 3);
        {
            Console console(database);
            console.keepSettings();
            console.press(Qt::Key_8, Qt::ControlModifier);
            console.type("Dedupe key", "pay-2");
            console.expectRows("Events", 1);
            console.chooseFromMenu("Style of times", "Relative times");
            console.find<RecordView>("Events").setColumnWidth(1, 222);
        }
        Console console(database);
        console.expectRows("Events", 1);
        console.press(Qt::Key_K, Qt::ControlModifier);
        console.press(Qt::Key_8, Qt::ControlModifier);
        QVERIFY(console.find<RecordView>("Events").hasFocus());
        QVERIFY(QRegularExpression("ago|just now").match(console.cell("Events", 0, "emitted_at")).hasMatch());
        QCOMPARE(console.find<RecordView>("Events").columnWidth(1), 222);
    }

    void theInboxIsMarkedRead() {
        const TestDatabase database;
        applyText(database, "channels: {inbox: {kind: in_app}}\nroutes: {all: {event: invoice.paid, to: [inbox]}}");
        emitPayments(database, 1, 3);
        Worker(database).drain();
        Console console(database);
        console.goTo("Inbox");
        console.choose("State", "Unread");
        console.clickCell("Inbox", 1);
        console.click("Mark read");
        console.expectRows("Inbox", 2);
        QCOMPARE(database.count("inbox_messages where read_at is not null"), 1);
    }
};

SIGNALBOX_TEST(ConsoleBehaviourTest);
#include "behaviour_test.moc"
