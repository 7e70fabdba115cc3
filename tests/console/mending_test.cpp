#include "tests/console/console_driver.h"
#include "ui/widgets/yaml_editor.h"

#include <QtWidgets>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

class ConsoleMendingTest : public QObject {
    Q_OBJECT

    static std::string orders(const std::string& field) {
        return "channels: {billing: {kind: in_app}, mail: {kind: in_app}}\n"
               "workflows:\n  order:\n    event: order.placed\n    steps:\n"
               "      - {id: packing, sleep: 1h}\n"
               "      - {id: charge, if: event.payload." +
               field +
               ", call: billing}\n"
               "      - {id: thank, deliver: mail}\n";
    }

    static void place(const TestDatabase& database, int count) {
        for (int order = 0; order < count; ++order)
            Client(database).emit("order.placed", {{"payable", true}});
        Worker(database).drain();
    }

    static void passTwoHours(const TestDatabase& database) {
        database.advanceClock(std::chrono::hours(2));
        Worker(database).drain();
    }

private Q_SLOTS:
    void theReviewCatchesATypoThatWouldSkipTheCharge() {
        const TestDatabase database;
        applyText(database, orders("payable"));
        place(database, 147);
        passTwoHours(database);
        Console console(database);
        console.goTo("Definitions");
        console.click("Editor");
        console.expect("no mistakes");
        YamlEditor& editor = console.find<YamlEditor>("YAML");
        editor.setText(editor.text().replace("payable", "payabel"));
        console.click("Review…");
        console.expect("147 executions would skip `charge`");
    }

    void aRollbackMovesTheLiveOnesAndTheOthersRunFromTheStep() {
        const TestDatabase database;
        applyText(database, orders("payable"));
        applyText(database, orders("payabel"));
        place(database, 3);
        passTwoHours(database);
        place(database, 2);
        QCOMPARE(database.count("effects where channel = 'billing'"), 0);

        Console console(database);
        console.goTo("Definitions");
        console.click("History");
        console.expectRows("History", 2);
        console.clickCell("History", 1);
        console.click("Roll back to this…");
        console.expect("2 live executions of order are on the version that this takes back");
        console.find<QCheckBox>("Move the 2 live executions to the restored version").click();
        console.confirm();
        passTwoHours(database);
        QCOMPARE(database.count("effects where channel = 'billing'"), 2);

        console.goTo("Executions");
        console.expectRows("Executions", 5);
        console.clickCell("Executions", 4);
        console.click("Run from…");
        console.type("From step", "charge");
        console.type("Note", "the typo");
        console.confirm();
        Worker(database).drain();
        QCOMPARE(database.count("effects where channel = 'billing'"), 3);
        QCOMPARE(database.count("inbox_messages"), 8);
    }

    void aScheduleIsSetChangedAndRemoved() {
        const TestDatabase database;
        Console console(database);
        console.goTo("Schedules");
        console.click("New schedule…");
        console.type("Name", "renew");
        console.type("Cron", "0 9 32 * *");
        console.type("Emits", "renewal.due");
        console.click("confirm");
        console.expect("32");
        console.type("Cron", "0 9 1 * *");
        console.confirm();
        console.expectRows("Schedules", 1);
        console.clickCell("Schedules", 0);
        console.click("Change…");
        console.type("Time zone", "Europe/Berlin");
        console.confirm();
        QCOMPARE(database.text("select cron || ' ' || timezone from signalbox.schedules"), "0 9 1 * * Europe/Berlin");
        console.click("Remove…");
        console.confirm();
        console.expectRows("Schedules", 0);
    }
};

SIGNALBOX_TEST(ConsoleMendingTest);
#include "mending_test.moc"
