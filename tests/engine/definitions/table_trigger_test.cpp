#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;

class TableTriggerTest : public QObject {
    Q_OBJECT

    static TestDatabase withOrders() {
        TestDatabase database;
        database.query("create table \"Orders\" (id int primary key, status text, card text)");
        return database;
    }
    static std::string trigger(const std::string& settings) {
        return "table_triggers:\n  changes:\n    table: '\"Orders\"'\n    emit: order.changed\n    " + settings;
    }
    static QString emitted(const TestDatabase& database) {
        return database
            .text("select string_agg(concat_ws(' ', payload ->> 'operation', payload -> 'old', payload -> 'new'), "
                  "'; ' order by seq) from signalbox.events")
            .remove('"');
    }

private slots:
    void chosenColumnsAreEmittedWhenTheyChange() {
        const TestDatabase database = withOrders();
        applyText(database, trigger("on: [insert, update, delete]\n    columns: [id, status]"));
        database.connection()->script(
            "insert into \"Orders\" values (1, 'new', 'secret'); update \"Orders\" set card = 'other';"
            "update \"Orders\" set status = 'paid'; delete from \"Orders\"");
        QCOMPARE(emitted(database),
                 "insert null {id: 1, status: new}; update {id: 1, status: new} {id: 1, status: paid}; "
                 "delete {id: 1, status: paid} null");
    }

    void aValueThatIsTooLargeIsLeftOutAndNamed() {
        const TestDatabase database = withOrders();
        database.query("alter table \"Orders\" add column deep jsonb");
        applyText(database, trigger("on: [insert, update]"));
        database.connection()->script("insert into \"Orders\" values (1, 'new', repeat('x', 2000000));"
                                      "update \"Orders\" set card = repeat(E'\\x01', 200000), deep = (repeat('[', 70) "
                                      "|| repeat(']', 70))::jsonb");
        QCOMPARE(emitted(database), "insert null {id: 1, deep: null, status: new}; "
                                    "update {id: 1, deep: null, status: new} {id: 1, status: new}");
        QCOMPARE(database.text("select string_agg(payload ->> 'omitted', ' ' order by seq) from signalbox.events")
                     .remove('"'),
                 "[new.card] [new.deep, old.card, new.card]");
    }

    void whenIsPostgresOwnAndTheEventJoinsTheTransaction() {
        const TestDatabase database = withOrders();
        applyText(database, trigger("on: insert\n    columns: [id]\n    when: new.status = 'paid'"));
        database.query("insert into \"Orders\" values (1, 'new'), (2, 'paid')");
        database.connection()->script("begin; insert into \"Orders\" values (3, 'paid'); rollback");
        QCOMPARE(emitted(database), "insert null {id: 2}");
    }

    void applyKeepsChangesAndRemovesTheTrigger() {
        const TestDatabase database = withOrders();
        const auto triggerIds = [&] {
            return database.text(
                "select string_agg(oid::text, ' ') from pg_trigger where tgname = 'signalbox_changes'");
        };
        applyText(database, trigger("on: insert"), {.dryRun = true});
        QCOMPARE(triggerIds(), "");
        applyText(database, trigger("on: insert"));
        const QString first = triggerIds();
        applyText(database, trigger("on: insert"));
        QCOMPARE(triggerIds(), first);
        applyText(database, trigger("on: delete"));
        database.connection()->script("insert into \"Orders\" values (1); delete from \"Orders\"");
        QCOMPARE(emitted(database), "delete {id: 1, card: null, status: null} null");
        applyText(database, "{}");
        QCOMPARE(triggerIds(), "");
    }

    void mistakesNameTheirLine() {
        const TestDatabase database = withOrders();
        const auto errorIn = [&](const std::string& yaml) {
            return errorOf<InvalidInput>([&] { applyText(database, yaml); });
        };
        VERIFY_CONTAINS(errorIn(trigger("on: insert\n    columns: [state]")),
                        "test.yaml:6: \"Orders\" has no column \"state\" (it has: id, status, card)");
        VERIFY_CONTAINS(errorIn(trigger("on: insert\n    when: new.state = 1")),
                        "test.yaml:6: column new.state does not exist");
        VERIFY_CONTAINS(errorIn(trigger("on: upsert")), "test.yaml:5: unknown operation");
        VERIFY_CONTAINS(errorIn("table_triggers: {t: {table: nothing, on: insert, emit: e}}"),
                        "there is no table nothing");
    }
};

SIGNALBOX_TEST(TableTriggerTest);
#include "table_trigger_test.moc"
