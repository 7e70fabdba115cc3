#include "tests/support/engine_helpers.h"
#include "tests/support/steps.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class DispatchTest : public QObject {
    Q_OBJECT

    static constexpr const char* definitions = R"(
events:
  paid: {schema: {properties: {total: {type: number}, note: {type: string}}}, filterable: [total]}
channels: {inbox: {kind: in_app}}
routes:
  large: {event: paid, filter: {total: [{gte: 0}]}, to: [inbox]}
)";

    static void breakDispatchOfThirteen(const Database& database) {
        database.connection()->script(
            "create function refuse() returns trigger language plpgsql as $$ begin if (select payload from "
            "signalbox.events "
            "where id = new.event_id) @> '{\"total\": 13}' then raise 'unlucky'; end if; return new; end $$;"
            "create trigger refuse before insert on signalbox.effect_ledger for each row execute function refuse()");
    }

private slots:
    void aWrongFilterIsRefusedWhenItIsRegistered() {
        const TestDatabase database;
        applyText(database, definitions);
        const auto errorFor = [&](const Json& filter) {
            return errorOf<InvalidInput>([&] {
                Worker(database).define({.name = "t", .event = "paid", .filter = filter, .run = [](Context&) {}});
            });
        };
        VERIFY_CONTAINS(errorFor({{"note", "x"}}), "not a filterable field of paid (allowed: total)");
        VERIFY_CONTAINS(errorFor({{"total", "100"}}), "takes number, but \"100\" is a string");
        VERIFY_CONTAINS(errorFor({{"total", nullptr}}), "null is null");
        VERIFY_CONTAINS(errorFor({{"total", Json{{"prefix", "1"}}}}), "takes number");
        VERIFY_CONTAINS(errorFor({{"total", Json{{"above", 1}}}}), "unknown operator");
        VERIFY_CONTAINS(errorFor({{"total", Json::array()}}), "between 1 and 1000 entries");
        VERIFY_CONTAINS(errorFor({{"total", Json::object()}}), "a value or an operator");
        QCOMPARE(database.count("tasks"), 0);
    }

    void aWronglyTypedPayloadHarmsNoOther() {
        const TestDatabase database;
        applyText(database, definitions);
        database.query("select signalbox.emit_events('paid', array_agg(jsonb_build_object('total', case n when 500 "
                       "then '\"much\"' else to_jsonb(n) end))) from generate_series(1, 1000) n");
        QCOMPARE(database.number("select signalbox.dispatch_events()"), 1000);
        QCOMPARE(database.count("effects"), 999);
        QCOMPARE(database.count("events where dispatch_state = 'dispatched'"), 1000);
    }

    void ofTwoRoutesTheFirstByNameSends() {
        const TestDatabase database;
        applyText(database, std::string(definitions) + "  all: {event: paid, to: [inbox], message: first}\n");
        const EventId id = Client(database).emit("paid", {{"total", 5}});
        drainWithoutSending(database);
        QCOMPARE(database.text("select route from signalbox.effects where effect_key = $1", id.text() + ":inbox"),
                 "all");
        QCOMPARE(database.text(
                     "select route || ': ' || reason from signalbox.effects where status = 'duplicate_suppressed'"),
                 "large: the route all already sends this event to inbox");
    }

    void anEventThatCannotBeDispatchedFailsAloneAndCanBeRetried() {
        const TestDatabase database;
        applyText(database, definitions);
        breakDispatchOfThirteen(database);
        const Client client(database);
        const auto ids =
            client.emitEvents("paid", {{Json{{"total", 1}}}, {Json{{"total", 13}}, "k"}, {Json{{"total", 2}}}});
        drainWithoutSending(database);
        QCOMPARE(database.count("effects"), 2);
        QCOMPARE(database.text("select dispatch_error from signalbox.events where dispatched_at is null"), "unlucky");

        database.advanceClock(std::chrono::days(60));
        runMaintenance(database);
        QVERIFY(client.emit("paid", {}, {.dedupeKey = "k"}) == ids[1].id);

        const QueueActions actions(database, "ana");
        QCOMPARE(actions.retryDispatch({ids[1].id}), 0);
        database.query("drop function refuse cascade");
        QCOMPARE(actions.retryDispatch({ids[0].id, ids[1].id}), 1);
        QCOMPARE(database.count("effects"), 3);
        QCOMPARE(database.count("events where dispatched_at is null"), 0);
    }

    void discardingFreesTheKey() {
        const TestDatabase database;
        applyText(database, definitions);
        breakDispatchOfThirteen(database);
        const Client client(database);
        const EventId id = client.emit("paid", {{"total", 13}}, {.dedupeKey = "k"});
        drainWithoutSending(database);
        QCOMPARE(QueueActions(database, "ana").discardDispatch({id}, "bad data"), 1);
        QVERIFY(client.emit("paid", {{"total", 1}}, {.dedupeKey = "k"}) != id);
        QCOMPARE(database.count("audit_log where actor = 'ana' and note = 'bad data' and subject = $1", id), 1);
    }

    void aPausedInternalQueueHoldsItsEvents() {
        const TestDatabase database;
        const QueueActions actions(database, "ana");
        actions.setQueuePaused("internal", true);
        Client(database).emit("a");
        drainWithoutSending(database);
        QCOMPARE(database.number("select depth from signalbox.queue_status where name = 'internal'"), 1);
        actions.setQueuePaused("internal", false);
        drainWithoutSending(database);
        QCOMPARE(database.number("select depth from signalbox.queue_status where name = 'internal'"), 0);
    }

    // Counted in rows read, which unlike time does not depend on the machine.
    void costFollowsTheBatchNotTheSubscriptions() {
        const TestDatabase database;
        applyText(database, "events: {paid: {schema: {properties: {currency: {type: string}, n: {type: integer}}}, "
                            "filterable: [currency, n]}}\nworkflows: {w: {steps: [{id: s, sleep: 1s}]}}");
        Connection connection(database.url());
        const auto addWaits = [&](int from, int to) {
            connection.query(
                "select count(signalbox.invoke_task('w', to_jsonb(n))) from generate_series($1::int, $2) n", from, to);
            connection.query(beginWait("jsonb_build_object('currency', 'EUR', 'n', input::int)", "null",
                                       "signalbox.claim_jobs('x', null, '{}', 9999, '1h') where steps is null"));
        };
        const auto rowsReadBy = [&](const char* sql) {
            const char* read = "select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class "
                               "where relnamespace = 'signalbox'::regnamespace";
            Transaction transaction(connection);
            const auto before = connection.query(read).value().integer();
            connection.query(sql);
            const auto rows = connection.query(read).value().integer() - before;
            transaction.commit();
            return rows;
        };
        const auto emitFor = [&](int from, int to) {
            connection.query(
                "select signalbox.emit_events('paid', array_agg(jsonb_build_object('currency', 'EUR', 'n', n))) "
                "from generate_series($1::int, $2) n",
                from, to);
        };
        // The first calls make their plans while the tables are nearly empty.
        for (int n = 1; n <= 6; ++n) {
            addWaits(n, n);
            emitFor(n, n);
            connection.query("select signalbox.run_matcher()");
        }
        addWaits(1001, 4000);
        emitFor(10'001, 13'000);
        connection.query("select signalbox.run_matcher_lane('dispatch', 'paid', 9999)");
        connection.query("select signalbox.run_matcher(2990)");
        connection.query("select signalbox.run_matcher(1)"); // Marks the dead index entries at the head of the queue.
        QVERIFY(rowsReadBy("select signalbox.run_matcher()") < 500);
        emitFor(2001, 2010);
        QVERIFY(rowsReadBy("select signalbox.run_matcher()") < 500);
        QCOMPARE(database.count("waits"), 2990);
    }
};

SIGNALBOX_TEST(DispatchTest);
#include "dispatch_test.moc"
