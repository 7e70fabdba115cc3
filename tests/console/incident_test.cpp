#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/events.h"
#include "tests/console/console_driver.h"
#include "tests/support/pgbouncer.h"
#include "tests/support/receiver.h"
#include "ui/widgets/filter_bar.h"
#include "ui/widgets/table.h"

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

// A member of another row or filter, or a link to what is no list, does not compile.
template <typename Member>
concept FiltersEffects = requires(FilterControls<EffectFilter> controls, Member member) {
    controls.addText(member, "");
};
static_assert(FiltersEffects<decltype(&EffectFilter::text)>);
static_assert(!FiltersEffects<decltype(&EventFilter::text)> && !FiltersEffects<const char*>);
template <typename Member>
constexpr bool isEffectColumn = std::constructible_from<ColumnOf<EffectRow>, Member, QString, Column::Kind, int>;
static_assert(isEffectColumn<decltype(&EffectRow::channel)>);
static_assert(!isEffectColumn<decltype(&EventRow::name)> && !isEffectColumn<const char*>);
static_assert(std::convertible_to<EffectFilter, Link> && !std::convertible_to<const char*, Link>);

class ConsoleIncidentTest : public QObject {
    Q_OBJECT

    static QString lastAudit(const TestDatabase& database) {
        return database.text("select action || ': ' || note from signalbox.audit_log order by id desc limit 1");
    }

private Q_SLOTS:
    void failuresAreToldApartByCodeAndTextAndDiscarded() {
        const TestDatabase database;
        Receiver receiver;
        for (const Answer& answer : {Answer{422, "no such Customer"}, {422, "bad total"}, {404, "no such customer"}})
            receiver.answerNext(answer);
        applyText(database, shopDefinitions(receiver.url(), ", pause_after: 0, concurrency: 1"));
        emitPayments(database, 1, 4);
        Worker(database).drain();

        Console console(database);
        console.goTo("Deliveries");
        console.expectRows("Deliveries", 4);
        console.type("Reply code", "422");
        console.expectRows("Deliveries", 2);
        console.type("Text in payload or reply", "customer");
        console.expectRows("Deliveries", 1);
        console.click("All that match");
        console.click("Discard…");
        console.expect("Discard 1 delivery");
        console.type("Note", "They left");
        console.confirm();
        QCOMPARE(database.text("select string_agg(status, ' ' order by id) from signalbox.effects"),
                 "discarded failed failed delivered");
        VERIFY_CONTAINS(lastAudit(database), "They left");
    }

    void aReplayToOneChannelLeavesTheOthers() {
        const TestDatabase database;
        emitPayments(database, 1, 3);
        drainWithoutSending(database);
        applyText(database,
                  toQString(shopDefinitions("http://127.0.0.1:1/")).replace("gte: 1000", "gte: 1").toStdString());

        Console console(database);
        console.goTo("Events");
        console.choose("Event name", "invoice.paid");
        console.click("All that match");
        console.click("Replay…");
        console.expect("It would send 6 deliveries");
        console.choose("Only to", "inbox");
        console.expect("It would send 3 deliveries");
        console.click("confirm");
        QVERIFY(eventually([&] { return database.count("replay_log") == 3; }));
        QCOMPARE(database.text("select string_agg(channel, ' ') from signalbox.effects"), "inbox inbox inbox");
    }

    void aTaskIsInvokedAndRemoved() {
        const TestDatabase database;
        Worker worker(database);
        worker.define({.name = "report", .event = "day.ended", .run = [](Context&) {}});
        worker.drain();

        Console console(database);
        console.goTo("Executions");
        console.click("Invoke…");
        console.choose("Task", "report");
        console.type("Input", R"({"day": })");
        console.click("confirm");
        console.expect("line 1");
        console.type("Input", R"({"day": 7})");
        console.type("Note", "It was skipped");
        console.click("confirm");
        console.expect("Invoked report");
        QCOMPARE(database.text("select input from signalbox.executions"), R"({"day": 7})");
        VERIFY_CONTAINS(lastAudit(database), "It was skipped");
        console.press(Qt::Key_Escape);

        console.goTo("Definitions");
        console.choose("Kind", "Task");
        console.expectRows("Definitions", 1);
        console.clickCell("Definitions", 0);
        console.click("Remove…");
        console.type("Note", "Replaced");
        console.confirm();
        VERIFY_CONTAINS(lastAudit(database), "Replaced");
        Client(database).emit("day.ended", {});
        drainWithoutSending(database);
        QCOMPARE(database.count("executions"), 1);
    }

    void aCopyIsAdoptedWhereItsFindingShows() {
        const TestDatabase database;
        applyText(database, shopDefinitions("http://127.0.0.1:1/"));
        emitPayments(database, 1, 2);
        drainWithoutSending(database);
        database.query("update signalbox.lineage set run = 'another', storage = 'another'");

        Console console(database);
        console.expect("may have gone back in time");
        console.click("Adopt…");
        console.expect("2 pending deliveries may have been sent");
        console.choose("It was", "Moved");
        console.expect("2 pending deliveries will be sent");
        console.choose("It was", "Restored");
        console.type("Note", "From the nightly backup");
        console.click("confirm");
        console.expect("2 deliveries are ambiguous");
        QCOMPARE(database.count("effects where status = 'ambiguous'"), 2);
        QCOMPARE(database.count("findings() where kind = 'not_adopted'"), 0);
    }

    void nothingIsLeftOnAPooledConnection() {
        const TestDatabase database;
        emitPayments(database, 1, 2);
        const PgBouncer pooler(TestServer::shared(), PgBouncer::Connections::OneThatKeepsState);
        const Database pooled(pooler.url(database.name()));
        const auto leftBehind = [&] {
            // PgBouncer itself sets those that it tracks, for each client.
            return pooled
                .query(
                    "select coalesce(string_agg(name, ' '), '') || (select count(*) from pg_prepared_statements)"
                    " from pg_settings where source = 'session' and name not in"
                    " ('application_name', 'client_encoding', 'DateStyle', 'TimeZone', 'standard_conforming_strings')")
                .value()
                .text();
        };
        {
            Console console(pooled);
            console.goTo("Events");
            console.expectRows("Events", 2);
        }
        QCOMPARE(leftBehind(), "0");
        Connection(pooled.url()).script("set bytea_output = escape");
        QCOMPARE(leftBehind(), "bytea_output0");
    }
};

SIGNALBOX_TEST(ConsoleIncidentTest);
#include "incident_test.moc"
