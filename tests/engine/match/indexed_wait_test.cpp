#include "tests/support/engine_helpers.h"
#include "tests/support/random_json.h"

using namespace signalbox;
using namespace signalbox::test;

/// Waits on a field in a list, or on a range.
class IndexedWaitTest : public QObject {
    Q_OBJECT

    struct Rig {
        Rig() {
            applyText(database,
                      "events: {sold: {schema: {properties: {total: {type: number}, day: {type: string}, items: "
                      "{items: {properties: {sku: {type: string}}}}}}, filterable: {total: total, day: day, "
                      "sku: 'items[].sku'}}}");
            worker.define({.name = "waiter", .run = [](Context& ctx) {
                               return ctx.waitForEvent("w", {"sold", ctx.input()}).value().id.text();
                           }});
        }

        /// `filter` is SQL of n.
        void await(int count, const std::string& filter) {
            database.query("select count(signalbox.invoke_task('waiter', (" + filter +
                               ")::jsonb)) from generate_series(1, $1::int) n",
                           count);
            worker.drain();
        }

        /// Those that have another result than the first event that passes their filter.
        QString wrongOnes() {
            worker.drain();
            return database.text(
                "select string_agg(input::text, '; ') from signalbox.executions x, signalbox.filter_predicate('sold', "
                "signalbox.fields_of('sold'), x.input) predicate where result #>> '{}' is distinct from (select "
                "id::text "
                "from signalbox.event_log where signalbox.passes(payload, predicate) order by seq limit 1)");
        }

        TestDatabase database;
        Worker worker{database, {.deliver = false}};
    };

private slots:
    void anEventReadsOnlyTheWaitsThatItMayEnd_data() {
        QTest::addColumn<QString>("filter");
        QTest::newRow("list") << R"(format('{"sku": ["s%s"]}', n))";
        QTest::newRow("between") << R"(format('{"total": [{"gte": %s, "lt": %s}]}', n, n + 1))";
        QTest::newRow("above") << R"(format('{"total": [{"gt": %s}]}', n + 5))";
        QTest::newRow("below") << R"(format('{"total": [{"lte": %s}]}', 8 - n))";
        QTest::newRow("date") << R"(format('{"day": [{"gte": "%s"}]}', date '2026-01-06' + n))";
        QTest::newRow("prefix") << R"(format('{"day": [{"prefix": "%s"}]}', date '2026-01-01' + n))";
    }

    void anEventReadsOnlyTheWaitsThatItMayEnd() {
        QFETCH(const QString, filter);
        Rig rig;
        rig.await(1000, filter.toStdString());
        Client(rig.database)
            .emit("sold",
                  Json::parse(R"({"total": 7, "day": "2026-01-07T10:00", "items": [{"sku": "x"}, {"sku": "s7"}]})"));
        Connection connection(rig.database.url());
        Transaction counting(connection);
        connection.query("select signalbox.run_matcher()");
        const auto read = connection
                              .query("select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class where relname ~ "
                                     "'subscription|range' and relnamespace = 'signalbox'::regnamespace")
                              .value()
                              .integer();
        counting.commit();
        QVERIFY2(read < 50, std::to_string(read).c_str());
        QCOMPARE(rig.database.count("waits"), 999);
        QCOMPARE(rig.database.count("wait_ranges"), filter.contains("sku") ? 0 : 999);
    }

    void eachTakesTheFirstEventThatPasses() {
        const Json totals =
            Json::parse("[-1e300, -2e15, -1e15, -10.5, -0.0000001, 0, 0.0000001, 0.0000002, 9, 10, 10.0, 99, "
                        "100, 1e15, 1000000000000001, 1e300]");
        const std::string long40(40, 'a');
        const std::vector<Json> days{"",   "a", long40, long40 + 'a',   long40 + 'b',
                                     "ab", "B", "é",    "a\U0010FFFFz", "\U0010FFFF"};
        const std::vector<Json> skus{"a", "b", "c", "d", "e", "f"};
        const std::vector<std::string> operators{"gt", "gte", "lt", "lte"};
        for (unsigned seed = 1; seed <= 4; ++seed) {
            std::mt19937 random(seed);
            const auto range = [&](const std::vector<Json>& values) {
                Json entry;
                for (auto count = 1 + random() % 2; count > 0; --count)
                    entry.set(values[0].isString() && random() % 3 == 0 ? "prefix" : anyOf(random, operators),
                              anyOf(random, values));
                return random() % 4 == 0 ? Json::array({entry, anyOf(random, values)}) : Json::array({entry});
            };
            Rig rig;
            const Client client(rig.database);
            for (int n = 0; n < 200; ++n) {
                Json filter = Json::object();
                if (random() % 2 == 0)
                    filter.set("total", range(totals.items()));
                if (random() % 2 == 0)
                    filter.set("day", range(days));
                if (random() % 2 == 0)
                    filter.set("sku", Json::array({anyOf(random, skus), anyOf(random, skus)}));
                client.invoke("waiter", filter);
                // The others look back.
                if (n == 150)
                    rig.worker.drain();
            }
            std::vector<Json> payloads(25);
            for (Json& payload : payloads) {
                payload = {
                    {"total", anyOf(random, totals.items())}, {"day", anyOf(random, days)}, {"items", Json::array()}};
                for (auto count = random() % 4; count > 0; --count)
                    payload.member("items").push({{"sku", anyOf(random, skus)}});
            }
            rig.database.query("select signalbox.emit_events('sold', $1)", payloads);
            QCOMPARE(rig.wrongOnes(), "");
            QVERIFY(rig.database.count("executions where state = 'completed'") > 100);
        }
    }

    void wideRangesUnderManyEventsTakeTheFirstToo() {
        Rig rig;
        rig.await(300, R"(format('{"total": [{"gte": %s}]}', n))");
        rig.database.query("select signalbox.emit_events('sold', array(select jsonb_build_object('total', n) from "
                           "generate_series(1, 1000) n))");
        QCOMPARE(rig.wrongOnes(), "");
        QCOMPARE(rig.database.count("wait_ranges"), 0);
    }
};

SIGNALBOX_TEST(IndexedWaitTest);
#include "indexed_wait_test.moc"
