#include "tests/support/engine_helpers.h"

#include <future>
#include <random>

using namespace signalbox;
using namespace signalbox::test;

class EmitTest : public QObject {
    Q_OBJECT

    static std::vector<NewEvent> keyed(const std::vector<std::string>& keys) {
        std::vector<NewEvent> events;
        for (const std::string& key : keys)
            events.push_back({Json{{"n", events.size()}}, key});
        return events;
    }

private slots:
    void aRepeatedKeyKeepsTheFirstEvent() {
        const TestDatabase database;
        const Client client(database);
        const EventId first = client.emit("paid", {{"total", 1}}, {.dedupeKey = "k"});
        QVERIFY(client.emit("paid", {{"total", 2}}, {.dedupeKey = "k"}) == first);
        QCOMPARE(database.text("select signalbox.emit_event('paid', '{\"total\": 1.0}', p_dedupe_key => 'k')"),
                 first.text().c_str());

        QCOMPARE(database.count("events"), 1);
        QCOMPARE(database.text("select payload from signalbox.events"), "{\"total\": 1}");
        QCOMPARE(database.text("select array_agg(payload_differs order by id) from signalbox.dedupe_hits "
                               "where event_id = $1 and dedupe_key = 'k' and name = 'paid'",
                               first),
                 "{t,f}");
    }

    void aKeyIsScopedToItsName() {
        const TestDatabase database;
        const Client client(database);
        client.emit("a:b", {}, {.dedupeKey = "c"});
        client.emit("a", {}, {.dedupeKey = "b:c"});
        client.emit("a", {}, {.dedupeKey = "c"});
        QCOMPARE(database.count("events"), 3);
        QCOMPARE(database.count("dedupe_hits"), 0);
    }

    void aRetriedCallIsNoHit() {
        const TestDatabase database;
        const Client client(database);
        const EmitOptions stored{.dedupeKey = "k", .id = EventId::generate()};
        QVERIFY(client.emit("a", {}, stored) == *stored.id);
        QVERIFY(client.emit("a", {}, stored) == *stored.id);
        QCOMPARE(database.count("events"), 1);
        QCOMPARE(database.count("dedupe_hits"), 0);

        const EmitOptions repeat{.dedupeKey = "k", .id = EventId::generate()};
        client.emit("a", {}, repeat);
        client.emit("a", {}, repeat);
        QCOMPARE(database.count("dedupe_hits"), 1);
        VERIFY_CONTAINS(errorOf<Conflict>([&] { client.emit("b", {}, stored); }), "already belongs");
    }

    void theSecondTransactionWaitsForTheFirst_data() {
        QTest::addColumn<bool>("commits");
        QTest::addColumn<bool>("inBatch");
        QTest::newRow("commit") << true << false;
        QTest::newRow("rollback") << false << false;
        QTest::newRow("commit, batch") << true << true;
        QTest::newRow("rollback, batch") << false << true;
    }
    void theSecondTransactionWaitsForTheFirst() {
        QFETCH(bool, commits);
        QFETCH(bool, inBatch);
        const TestDatabase database;
        const Client client(database);
        Connection connection(database.url());
        std::future<EventId> second;
        EventId first;
        {
            Transaction transaction(connection);
            first = client.emit(connection, "a", {}, {.dedupeKey = "k"});
            second = std::async(std::launch::async, [&] {
                return inBatch ? client.emitEvents("a", keyed({"k"})).at(0).id
                               : client.emit("a", {}, {.dedupeKey = "k"});
            });
            database.waitUntilBlocked();
            if (commits)
                transaction.commit();
        }
        const EventId id = second.get();
        QCOMPARE(id == first, commits);
        QCOMPARE(database.text("select string_agg(id::text, '') from signalbox.events"), id.text().c_str());
        QCOMPARE(database.count("dedupe_hits"), commits ? 1 : 0);
    }

    void keysWorkUpToTheirLimit() {
        const TestDatabase database;
        const Client client(database);
        std::mt19937 random(1);
        std::string key(std::size_t{60} * 1024, ' ');
        std::ranges::generate(key, [&] { return static_cast<char>('!' + random() % 90); });
        QVERIFY(client.emit("a", {}, {.dedupeKey = key}) == client.emit("a", {}, {.dedupeKey = key}));
        key.back() = ' ';
        QVERIFY(!client.emitEvent("a", {}, {.dedupeKey = key}).repeated);

        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { client.emit("a", {}, {.dedupeKey = ""}); }), "key is empty");
        VERIFY_CONTAINS(errorOf<TooLarge>([&] { client.emit("a", {}, {.dedupeKey = key + key}); }), "64 KiB");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] {
                            client.emitEvents("a", keyed({"x", ""}));
                        }),
                        "of event 2 is empty");
        QCOMPARE(database.count("events"), 2);
    }

    void aBatchAnswersInInputOrder() {
        const TestDatabase database;
        const Client client(database);
        const EventId earlier = client.emit("a", {}, {.dedupeKey = "old"});
        const auto emitted = client.emitEvents("a", keyed({"z", "old", "b", "z"}));
        QVERIFY(emitted.at(1).id == earlier && emitted.at(3).id == emitted.at(0).id);
        QVERIFY(!emitted[0].repeated && emitted[1].repeated && !emitted[2].repeated && emitted[3].repeated);
        QCOMPARE(database.text("select payload from signalbox.events where dedupe_key = 'z'"), "{\"n\": 0}");
        QCOMPARE(database.count("dedupe_hits"), 2);

        QCOMPARE(database.number(
                     "select count(*) from signalbox.emit_events('big', (select array_agg(to_jsonb(n)) "
                     "from generate_series(1, 2500) n), (select array_agg(n::text) from generate_series(1, 2500) n))"),
                 2500);
        QCOMPARE(
            database.number("select count(*) from (select payload::int, row_number() over (order by emitted_at, seq) "
                            "from signalbox.events where name = 'big') e where payload = row_number"),
            2500);
        drainWithoutSending(database);
        QCOMPARE(database.count("events where dispatched_at is null"), 0);
        QCOMPARE(database.number("select sum(value) from signalbox.counters where metric = 'emitted'"), 2503);
    }

    void overlappingBatchesDoNotDeadlock() {
        const TestDatabase database;
        const auto emitShuffled = [&](unsigned seed) {
            std::mt19937 random(seed);
            for (int round = 0; round < 10; ++round) {
                std::vector<std::string> keys;
                for (int i = 0; i < 300; ++i)
                    keys.push_back(std::to_string(round * 300 + i));
                std::ranges::shuffle(keys, random);
                Client(database).emitEvents("a", keyed(keys));
            }
        };
        std::vector<std::future<void>> emitters;
        for (unsigned seed = 0; seed < 4; ++seed)
            emitters.push_back(std::async(std::launch::async, emitShuffled, seed));
        for (auto& emitter : emitters)
            emitter.get();
        QCOMPARE(database.count("events"), 3000);
        QCOMPARE(database.count("dedupe_hits"), 9000);
    }

    void limitsHoldInSqlToo() {
        const TestDatabase database;
        const auto emitText = [&](const std::string& json) {
            database.query("select signalbox.emit_event('a', $1)", json);
        };
        const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
        std::string largest = "[1";
        while (largest.size() < maxPayloadBytes - 2)
            largest += ",1";
        emitText(largest + "0]");
        emitText(nested(64));
        VERIFY_CONTAINS(errorOf<TooLarge>([&] { emitText(largest + "00]"); }), "1 MiB");
        VERIFY_CONTAINS(errorOf<TooLarge>([&] { emitText(nested(65)); }), "64 levels");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { emitText("\"\\u0000\""); }), "NUL");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { Client(database).emit(std::string("a\0b", 3)); }), "NUL");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { Client(database).emit(""); }), "name is empty");
        QCOMPARE(database.count("events"), 2);
    }

    void onlyPlainSqlSkipsTheSchema() {
        const TestDatabase database;
        applyText(database, "events: {a: {schema: {properties: {total: {type: number}}}}}");
        VERIFY_CONTAINS(errorOf<SchemaViolation>([&] { Client(database).emit("a", {{"total", "1"}}); }), "total");
        database.query("select signalbox.emit_event('a', $1)", Json{{"total", "1"}});
        QCOMPARE(database.count("events"), 1);
    }
};

SIGNALBOX_TEST(EmitTest);
#include "emit_test.moc"
