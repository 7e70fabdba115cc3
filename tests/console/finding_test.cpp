#include "models/tables/keyset_model.h"
#include "tests/console/console_driver.h"
#include "tests/support/dump.h"
#include "tests/support/program.h"
#include "tests/support/receiver.h"
#include "ui/widgets/histogram_bar.h"
#include "ui/widgets/where_edit.h"

#include <Qsci/qsciscintilla.h>
#include <QtWidgets>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

namespace {

/// Orders 4700 to 4719 with a dozen event names each. Billing refuses the invoice of every third order, until it is
/// mended.
struct Shop : TestDatabase {
    explicit Shop(bool withAbout = true) {
        receiver.setScript([this](const ReceivedRequest& request) {
            const Json order = Json::parse(request.body)["data"]["invoice"]["order"];
            return order.asInt() % 3 == 1 && !isMended ? Answer{400, "no such account"}
                                                       : Answer{200, Json{{"charge", "ch_" + order.text()}}.dump()};
        });
        applyText(
            *this,
            std::string(withAbout ? "events:\n  order.placed: {about: {order: orderId, customer: customer.id}}\n"
                                    "  invoice.issued: {about: {order: invoice.order, customer: billTo.customerId}}\n"
                                  : "") +
                "channels: {billing: {kind: webhook, url: '" + receiver.url() +
                "', pause_after: 0}, inbox: {kind: in_app}}\n"
                "routes: {bill: {event: invoice.issued, to: [billing]}, tell: {event: invoice.issued, to: [inbox]}}\n"
                "workflows: {fulfil: {event: order.placed, steps: [{id: pack, emit: order.packed, payload: {n: 1}}]}}");
        advanceClock(std::chrono::seconds(0));
        for (int order = 4700; order < 4720; ++order) {
            const std::string customer = order % 2 == 1 ? "c-1042" : "c-10425";
            const Client client(*this);
            client.emit("order.placed",
                        Json{{"orderId", std::to_string(order)},
                             {"customer", Json{{"id", customer}, {"mail", customer + "@example.org"}}}},
                        {.metadata = Json{{"traceId", "trace-" + std::to_string(order)}}});
            client.emit("invoice.issued",
                        Json{{"invoice", Json{{"order", order}}},
                             {"total", (order - 4700) * 100},
                             {"card", Json{{"number", "41111111" + std::to_string(order)}}},
                             {"billTo", Json{{"customerId", customer}, {"country", order % 2 == 1 ? "DE" : "FR"}}}});
            for (int other = 0; other < 9; ++other)
                client.emit("stock.moved." + std::to_string(other), Json{{"bin", Json{{"row", other}}}});
            advanceClock(std::chrono::minutes(1));
        }
        Worker(*this).drain();
    }

    std::atomic<bool> isMended = false;
    Receiver receiver;
};

void clickHeading(Console& console, const QString& table, const QString& title) {
    const auto& view = console.find<RecordView>(table);
    const auto& columns = view.records().columns();
    const auto section = static_cast<int>(std::ranges::find(columns, title, &Column::title) - columns.begin());
    QTest::mouseClick(view.horizontalHeader()->viewport(), Qt::LeftButton, {},
                      {view.horizontalHeader()->sectionViewportPosition(section) + 20, 10});
}

} // namespace

class ConsoleFindingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatHappenedToOrder4711() {
        const Shop shop;
        const QTemporaryDir folder;
        Console console(shop);
        console.search("4711");
        console.expect("invoice.issued → billing. It failed, and billing certainly did not accept it");
        console.expect("Ended fulfil");
        console.click("Save as a page…");
        console.chooseFile(folder.filePath("story.html"));
        console.expect("Saved the page.");
        VERIFY_CONTAINS(QString(fileContent(folder.filePath("story.html"))), "<h1>order 4711");
        console.follow("Started fulfil");
        console.expectRows("Executions", 1);
        QCOMPARE(console.cell("Executions", 0, "about"), "order 4711, customer c-1042");
        console.follow("pack");
        console.expectRows("Events", 1);
        QCOMPARE(console.cell("Events", 0, "name"), "order.packed");
    }

    void replayTheGermanInvoicesOver1000ThatBillingDidNotGet() {
        Shop shop;
        shop.isMended = true;
        Console console(shop);
        console.goTo("Events");
        auto& box = console.find<WhereEdit>("Text in payload");
        QAbstractItemView* choices = box.findChild<QCompleter*>()->popup();
        const auto complete = [&](const QString& typed, const QString& wanted) {
            QTest::keyClicks(&box, typed);
            console.waitFor(wanted, [&] {
                if (!choices->isVisible())
                    QTest::keyClick(&box, Qt::Key_Down);
                return choices->model()->index(0, 0).data() == wanted;
            });
            QTest::keyClick(choices, Qt::Key_Tab);
        };
        box.setFocus();
        console.type("Text in payload", "totl > 1000");
        console.expect("No recent event has it; did you mean total?");
        console.type("Text in payload", "total > 1,000");
        console.expect("Write 1,000.50 as 1000.50");
        QCOMPARE(box.draft().problemAt, 9);
        console.type("Text in payload", "total > 1000 and ");
        complete("count", "billTo.country");
        complete("= D", "DE");
        QCOMPARE(box.text(), "total > 1000 and billTo.country = DE ");
        console.expectRows("Events", 5);

        console.choose("Outcome", "Not delivered");
        console.click("More filters");
        console.choose("Channel", "billing");
        console.expectRows("Events", 2);
        console.click("All that match");
        console.click("Replay…");
        console.expect("It would send 2 deliveries and suppress 0.");
        console.click("confirm");
        console.expect("sent to billing again, having certainly failed");
        Worker(shop).drain();
        QCOMPARE(shop.count("effects where status = 'failed'"), 4);
        console.click("Close");
        console.goTo("Audit");
        console.clickCell("Audit", 0);
        console.expect("2 sent to billing again, having certainly failed");
    }

    void eraseACustomerAndACardNumber() {
        const Shop shop;
        Console console(shop);
        console.search("c-10425");
        console.click("Erase everything about it…");
        console.expect("already sent to billing, which has its own copy");
        console.type("Note", "they asked");
        console.click("confirm");
        console.expect("Erased the data of 30 events.");
        console.click("Close");
        console.expect("No stored event is about it.");
        QCOMPARE(tablesWith(shop, "c-10425"), "");

        console.search("card.number exists");
        console.expectRows("Events", 10);
        console.click("All that match");
        console.click("Erase a field…");
        console.type("Field", "card.number");
        console.click("confirm");
        console.expect("Erase card.number from 10 events");
        console.type("Note", "sent by mistake");
        console.click("confirm");
        console.expect("Erased the data of 10 events.");
        QCOMPARE(tablesWith(shop, "41111111"), "");
    }

    void withoutAboutExactMatchesAreApartAndTheConsoleProposesIt() {
        const Shop shop(false);
        Console console(shop);
        console.search("c-1042");
        console.expect("Events with exactly c-1042");
        console.expect("Events with c-1042 in a longer text");
        console.search("trace-4712");
        console.expect("Events with exactly trace-4712");
        console.search("ch_4712");
        console.expectRows("Deliveries", 1);
        console.search(
            shop.text("select string_agg(id::text, E', ') from (select id from signalbox.events limit 3) three"));
        console.waitFor("three", [&] { return console.text().count("Show it among the events") == 3; });

        console.click("Propose what events are about…");
        console.confirm();
        QCOMPARE(shop.count("subject_paths"), 4);
        console.search("c-1042");
        console.expect("customer c-1042");
    }

    void aFieldBecomesAFilterAndAColumnThatSortsAndIsSavedAsAView() {
        const Shop shop;
        const QTemporaryDir folder;
        Console console(shop);
        console.search("invoice.issued");
        console.expectRows("Events", 20);
        console.clickCell("Events", 0);
        console.expect("Identity");
        console.click("Fields");
        const auto choose = [&](const QString& field) {
            console.type("Find in the payload", field);
            auto& tree = console.find<QTreeWidget>("Fields");
            console.waitFor(field, [&] { return tree.topLevelItemCount() == 1; });
            tree.setCurrentItem(tree.topLevelItem(0));
        };
        choose("total");
        console.click("Add column");
        choose("country");
        console.click("Copy path");
        QCOMPARE(QApplication::clipboard()->text(), "billTo.country");
        console.click("Filter by it");
        console.expectRows("Events", 10);
        QCOMPARE(console.cell("Events", 0, "field total"), "1900");
        clickHeading(console, "Events", "total");
        console.waitFor("the least first", [&] {
            return console.find<RecordView>("Events").model()->rowCount() == 10 &&
                   console.cell("Events", 1, "field total") == "300";
        });

        console.find<RecordView>("Events").selectRow(0);
        console.press(Qt::Key_Down, Qt::ShiftModifier);
        console.click("Export…");
        console.chooseFile(folder.filePath("two.csv"));
        console.expect("Exported 2 rows.");
        VERIFY_CONTAINS(QString(fileContent(folder.filePath("two.csv"))), ",total\r\n");

        console.chooseFromMenu("Views", "Save this view…");
        console.type("Name", "German");
        console.confirm();
        console.click("Clear filters");
        console.expectRows("Events", KeysetModel::pageSize);
        console.chooseFromMenu("Views", "German");
        console.expectRows("Events", 10);
        QCOMPARE(console.find<QLineEdit>("Text in payload").text(), "billTo.country = DE");

        auto& histogram = console.find<HistogramBar>("When the matches came");
        console.waitFor("the histogram", [&] { return histogram.histogram().total == 10; });
        QTest::mousePress(&histogram, Qt::LeftButton, {}, {1, 10});
        QTest::mouseRelease(&histogram, Qt::LeftButton, {}, {histogram.width() / 2 - 20, 10});
        console.expectRows("Events", 5);
    }

    void aLinkOpensTheSameInAnotherDatabasesWindowAndNeverAnUnknownOne() {
        const Shop shop;
        const TestDatabase other;
        QString story;
        QString row;
        {
            Console colleague(shop);
            colleague.search("4711");
            colleague.click("Copy link");
            story = QApplication::clipboard()->text();
            colleague.follow("To billing");
            colleague.expect("What came back");
            colleague.press(Qt::Key_L, Qt::ControlModifier);
            row = QApplication::clipboard()->text();
        }
        Console console(other);
        console.search(story);
        console.expect("not among your connections");
        QCOMPARE(console.desk().windows().size(), 1U);

        saveProfile({.name = "shop", .url = toQString(shop.url())});
        rememberInstallation("shop", shop.text("select installation from signalbox.lineage").toStdString());
        console.search(story);
        console.turnToWindow(2);
        console.expect("order 4711");
        console.search(row);
        console.expectRows("Deliveries", 1);
        console.search(row.section('?', 0, 0) + "?event=none");
        console.expect("The link is damaged.");
        QCOMPARE(shop.count("audit_log where action <> 'apply definitions'"), 0);
    }

    void theEditorIsSearched() {
        const Shop shop;
        Console console(shop);
        console.goTo("Editor");
        console.expect("no mistakes");
        console.press(Qt::Key_F, Qt::ControlModifier);
        console.type("Find", "BILLING");
        console.expect("2 matches");
        QCOMPARE(console.window().findChild<QsciScintilla*>()->selectedText(), "billing");
    }
};

SIGNALBOX_TEST(ConsoleFindingTest);
#include "finding_test.moc"
