#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;

class RestoreTest : public QObject {
    Q_OBJECT

    /// An empty database on a server that has the three roles.
    static Database newDatabase() {
        TestServer& server = TestServer::shared();
        server.createDatabase();
        return Database(server.cluster().url(server.createDatabase(false)));
    }

    static std::string valueOf(const Database& database, const char* sql) { return database.query(sql).value().text(); }

    static QStringList schemaOf(const Database& database) {
        // The lines with a backslash carry a random key.
        return shellOutput(R"(pg_dump --schema-only "$SIGNALBOX_DATABASE_URL" | grep -v '^\\')",
                           usingDatabase(database))
            .split('\n');
    }

private slots:
    void aRestoredDumpGoesOnAndSendsNothingAgain() {
        const TestDatabase original;
        const Receiver receiver;
        applyText(original, "channels:\n  hook: {kind: webhook, url: '" + receiver.url() +
                                "'}\n"
                                "  inbox: {kind: in_app}\n  live: {kind: websocket}\n"
                                "routes:\n  all: {event: paid, to: [hook, inbox, live]}\n"
                                "workflows:\n  w: {event: paid, steps: [{id: s, wait_for: shipped, timeout: 1d}]}\n");
        const auto pay = [](const Database& database, const char* key) {
            return Client(database).emit("paid", key, {key});
        };
        const EventId first = pay(original, "delivered");
        Worker(original).drain();
        pay(original, "pending");
        drainWithoutSending(original);
        pay(original, "undispatched");

        const Database restored = newDatabase();
        ProgramOptions options = usingDatabase(original);
        options.environment["TARGET"] = QString::fromStdString(restored.url());
        shellOutput(
            R"(pg_dump --format=custom "$SIGNALBOX_DATABASE_URL" | pg_restore --exit-on-error --dbname "$TARGET")",
            options);
        Worker(original).drain();
        QCOMPARE(receiver.count(), 3);

        QVERIFY(!migrate(restored).changed);
        const auto doubt = [&] { return valueOf(restored, "select signalbox.doubt_pending_effects('restored')"); };
        VERIFY_CONTAINS(errorOf<Conflict>(doubt), "hook, inbox, live");
        restored.query("select signalbox.pause_channel(name, 'restore') from signalbox.channels");
        Connection later(restored.url());
        later.script("select set_config('signalbox.fake_now', (now() + '1m')::text, false)");
        VERIFY_CONTAINS(errorOf<Conflict>([&] { later.query("select signalbox.doubt_pending_effects('early')"); }),
                        "still queued");
        Worker(restored).drain();
        QCOMPARE(doubt(), "4");
        restored.query("select signalbox.resume_channel(name) from signalbox.channels");
        QVERIFY(pay(restored, "delivered") == first);
        pay(restored, "new");
        Client(restored).emit("shipped");
        Worker(restored).drain();

        QCOMPARE(receiver.count(), 4);
        QCOMPARE(Json::parse(receiver.requests().back().body)["data"].text(), "new");
        QCOMPARE(valueOf(restored,
                         "select string_agg(concat(name, ' ', delivered, ' ', ambiguous), ', ' order by name) "
                         "from signalbox.channel_status"),
                 "hook 2 2, inbox 4 0, live 2 2");
        QCOMPARE(valueOf(restored, "select count(*) from signalbox.executions where state = 'completed'"), "4");
        QVERIFY(std::stoll(valueOf(restored, "select max(removed_to) from signalbox.feed_tails")) > 3);
    }

    void theFirstSchemaUpgradesWithItsData() {
        const Database old = newDatabase();
        shellOutput(
            R"(gzip -dc "$SOURCE/tests/system/data/first_schema.sql.gz" | psql -Xq -v ON_ERROR_STOP=1 "$SIGNALBOX_DATABASE_URL")",
            usingDatabase(old));
        // The dump's events stay young enough to be kept, however old the file gets.
        old.query(valueOf(old, "select format('alter database %I set signalbox.fake_now = %L', current_database(), "
                               "max(emitted_at) + '1 hour') from signalbox.events"));
        const Database database(old.url());
        const char* const events = "select string_agg(concat(id, name, payload, metadata, dedupe_key), '' order by id) "
                                   "from signalbox.events";
        const std::string before = valueOf(database, events);
        QVERIFY(migrate(database).changed);
        QCOMPARE(valueOf(database, events), before);
        QCOMPARE(schemaOf(database), schemaOf(TestDatabase()));

        QVERIFY(Client(database).emitEvent("invoice.paid", Json::object(), {"inv-1"}).repeated);
        applyText(database, "channels:\n  hook: {kind: webhook, url: '${env:HOOK}'}\n  inbox: {kind: in_app}\n"
                            "routes:\n  all: {event: invoice.paid, to: [inbox]}\n");
        Worker(database).drain();
        QCOMPARE(valueOf(database, "select count(*) from signalbox.inbox_messages"), "3");
        QCOMPARE(valueOf(database, "select count(*) from signalbox.dedupe_hits"), "2");
        const EffectLedger ledger(database);
        QCOMPARE(ledger.listAmbiguous().at(0).reason, "the receiver hung up");
        ledger.resolve(ledger.listAmbiguous().at(0).effectKey, Resolution::Delivered, "found it");
        QCOMPARE(ledger.getEffectMetrics().byStatus.at(EffectStatus::Delivered), 4);
    }
};

SIGNALBOX_TEST(RestoreTest);
#include "restore_test.moc"
