#include "tests/support/engine_helpers.h"
#include "tests/support/program.h"
#include "tests/support/test_main.h"
#include "tests/system/served_database.h"

#include <QMessageAuthenticationCode>

#include <future>

using namespace signalbox;
using namespace signalbox::test;

/// An authentic delivery is stored or in quarantine.
class QuarantineTest : public QObject {
    Q_OBJECT

    static std::string github(const std::string& more = {}) {
        return "sources:\n  gh: {kind: github, secret: '${env:GH}'" + more + "}\n";
    }

    static HttpReply deliver(const ServedDatabase& database, const QByteArray& body, const QByteArray& id = "d1",
                             const QByteArray& event = "push") {
        const QByteArray signature = QMessageAuthenticationCode::hash(body, "key", QCryptographicHash::Sha256).toHex();
        return database.post("/v1/sources/gh", body,
                             {{"X-Hub-Signature-256", "sha256=" + signature},
                              {"X-GitHub-Delivery", id},
                              {"X-GitHub-Event", event},
                              {"Cookie", "c=1"}});
    }
    static QByteArray pushOf(int bytes) {
        return "{\"ref\": \"main\", \"commits\": [\"" + QByteArray(bytes, 'x') + "\"]}";
    }

    static ProgramResult ctl(const TestDatabase& database, const QStringList& arguments) {
        return runProgram(SIGNALBOX_BIN_DIR "/signalboxctl", arguments,
                          {{{"SIGNALBOX_DATABASE_URL", QString::fromStdString(database.url())}}});
    }

private slots:
    void initTestCase() { qputenv("GH", "key"); }

    void whatPostgresCannotStoreIsReplaced() {
        const ServedDatabase database;
        applyText(database, github());
        QCOMPARE(
            deliver(database, "{\"k\\u0000\": \"a\\u0000b \\ud800 \\udc00 \\ud83c\\udf89 \\\\u0000 \xff\"}").status,
            200);
        QCOMPARE(database.text("select payload ->> 'k\uFFFD' from signalbox.events"),
                 "a\uFFFDb \uFFFD \uFFFD 🎉 \\u0000 \uFFFD");
        QCOMPARE(database.text("select metadata from signalbox.events"), R"({"replaced_characters": true})");
    }

    void whatCannotBecomeAnEventIsKeptOnceAsItCame_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QByteArray>("event");
        QTest::newRow("too large") << pushOf(1'200'000) << QByteArray("push");
        QTest::newRow("the limit is 1 MiB") << pushOf(25 * 1024 * 1024 - 100) << QByteArray("push");
        QTest::newRow("invalid JSON") << QByteArray("<xml>\0\xff", 7) << QByteArray("push");
        QTest::newRow("is empty") << QByteArray("") << QByteArray("push");
        QTest::newRow("nested too deeply") << QByteArray(100, '[') + QByteArray(100, ']') << QByteArray("push");
        QTest::newRow("overflow") << QByteArray("[1e999999]") << QByteArray("push");
        QTest::newRow("X-GitHub-Event is missing") << QByteArray("{}") << QByteArray();
        QTest::newRow("name is too long") << QByteArray("{}") << QByteArray(300, 'n');
        QTest::newRow("/card/number is required") << QByteArray(R"({"by": "card", "card": {}})") << QByteArray("paid");
    }

    void whatCannotBecomeAnEventIsKeptOnceAsItCame() {
        QFETCH(QByteArray, body);
        QFETCH(QByteArray, event);
        const ServedDatabase database;
        applyText(database, github() + R"(events:
  gh.paid:
    schema:
      oneOf:
        - {properties: {by: {const: bank}}}
        - {properties: {by: {const: card}, card: {required: [number]}}}
        - {type: string}
)");
        const HttpReply first = deliver(database, body, "d1", event);
        QCOMPARE(first.status, 202);
        VERIFY_CONTAINS(first["reason"], QTest::currentDataTag());
        QCOMPARE(deliver(database, body, "d1", event).body, first.body);
        QCOMPARE(database.count("quarantine"), 1);
        QCOMPARE(database.text("select size || md5(body) from signalbox.quarantine"),
                 QString::number(body.size()) + QCryptographicHash::hash(body, QCryptographicHash::Md5).toHex());
        QCOMPARE(database.count("quarantine where headers ?| '{cookie,x-hub-signature-256}'"), 0);
        QCOMPARE(database.text("select kind || ' ' || subject from signalbox.findings()"), "quarantine gh");
    }

    void anOperatorReadsAdmitsAndDiscards() {
        const ServedDatabase database;
        applyText(database, github());
        const QString id = deliver(database, pushOf(5'000'000))["quarantined"];
        deliver(database, "broken", "d2");
        QCOMPARE(ctl(database, {"quarantine", "read", id}).output, pushOf(5'000'000));
        VERIFY_CONTAINS(ctl(database, {"problems"}).output, "gh: 1 delivery in quarantine");
        VERIFY_CONTAINS(ctl(database, {"quarantine", "admit"}).output, "would admit 0");

        applyText(database, github(", omit: [commits]"));
        VERIFY_CONTAINS(ctl(database, {"quarantine", "admit", "--source", "gh"}).output, "would admit 1");
        QCOMPARE(database.count("events"), 0);
        ctl(database, {"quarantine", "admit", "--yes", "--note", "commits are omitted"});
        QCOMPARE(database.text(
                     "select concat_ws(' ', name, dedupe_key, payload, metadata ? 'quarantine') from signalbox.events"),
                 R"(gh.push d1 {"ref": "main"} t)");
        QCOMPARE(deliver(database, pushOf(5'000'000)).headers["idempotent-replayed"], "true");

        VERIFY_CONTAINS(ctl(database, {"list", "quarantine"}).output, "invalid JSON");
        ctl(database, {"acknowledge", "--yes", "--note", "seen"});
        QCOMPARE(database.text("select signalbox.verdict()"), "failing");
        QCOMPARE(database.count("findings() where kind = 'quarantine'"), 0);
        QCOMPARE(ctl(database, {"quarantine", "discard", "--yes", "--note", "junk"}).status, 0);
        QCOMPARE(database.count("quarantine"), 0);
        QCOMPARE(database.count("audit_log where action like '%_quarantined'"), 2);
    }

    void severalOfTheLargestDeliveriesAtOnceAreEachKeptOrAnswered() {
        const ServedDatabase database;
        applyText(database, github());
        const QByteArray body = pushOf(24'000'000);
        std::vector<std::future<int>> answers;
        for (const char* id : {"d1", "d2", "d3", "d4"})
            answers.push_back(std::async(std::launch::async, [&, id] { return deliver(database, body, id).status; }));
        int kept = 0;
        for (std::future<int>& answer : answers) {
            const int status = answer.get();
            QVERIFY2(status == 202 || status == 503, qPrintable(QString::number(status)));
            kept += status == 202 ? 1 : 0;
        }
        QVERIFY(kept >= 2);
        QVERIFY(eventually([&] { return database.count("quarantine") == kept; }));
    }

    void pastItsLimitsTheSenderIsTold() {
        const ServedDatabase database;
        applyText(database, github(", omit: [commits]"));
        QCOMPARE(deliver(database, pushOf(26 * 1024 * 1024)).status, 413);
        VERIFY_CONTAINS(deliver(database, '[' + QByteArray("1,").repeated(700'000) + "1]")["reason"],
                        "too many values");
        database.query("insert into signalbox.quarantined_deliveries (received_at, problem_id, fingerprint, size, "
                       "source, cause, reason, headers, body)"
                       " select received_at, problem_id, gen_random_uuid(), 1, source, cause, reason, headers, '' "
                       "from signalbox.quarantined_deliveries, generate_series(2, 10000)");
        const HttpReply full = deliver(database, "broken", "d2");
        QCOMPARE(full.status, 503);
        VERIFY_CONTAINS(full["detail"], "quarantine is full");
        QCOMPARE(deliver(database, "{}", "d3").status, 200);
    }

    void cloudEventsShakeHandsAndQuoteAsHttpDoes() {
        const ServedDatabase database({.listen = {}, .token = "t"});
        HttpClient client(database.server.port());
        client.send(
            HttpClient::message("OPTIONS", "/v1/events", {}, {{"WebHook-Request-Origin", "eventgrid.example"}}));
        const HttpReply allowed = client.reply();
        QCOMPARE(allowed.status, 200);
        QCOMPARE(allowed.headers["webhook-allowed-origin"], "eventgrid.example");
        database.post("/v1/events", "{}",
                      {{"Authorization", "Bearer t"},
                       {"ce-specversion", "1.0"},
                       {"ce-id", "1"},
                       {"ce-source", "s"},
                       {"ce-type", "t"},
                       {"ce-subject", R"("a\ b")"}});
        QCOMPARE(database.text("select metadata #>> '{cloudevent,subject}' from signalbox.events"), "a b");
    }

    void mutesAndPreviewsAreOnTheCommandLine() {
        const TestDatabase database;
        applyText(database,
                  "events: {e: {schema: {properties: {h: {type: string}}}, filterable: [h]}}\n"
                  "channels: {p: {kind: webhook, url: 'http://127.0.0.1:1/{{data.h}}', body: {s: '{{message}}'}}}\n"
                  "routes: {r: {event: e, to: [p], message: 'at {{event.payload.h}}'}}");
        database.query(R"(select signalbox.emit_event('e', '{"h": "db 1"}'))");
        QCOMPARE(ctl(database, {"preview", "p", "e"}).output,
                 "POST http://127.0.0.1:1/db%201\nContent-Type: application/json\n\n{\"s\":\"at db 1\"}\n");
        QCOMPARE(ctl(database, {"mute", "p", "--for", "2h"}).status, 2);
        VERIFY_CONTAINS(
            ctl(database, {"mute", "p", "--for", "2h", "--event", "e", "--filter", "h: [a]", "--note", "known"}).output,
            "discards e with h \"a\" on p until");
        VERIFY_CONTAINS(ctl(database, {"status"}).output, "known");
        VERIFY_CONTAINS(ctl(database, {"unmute", "p"}).output, "ended 1 mute");
    }
};

SIGNALBOX_TEST(QuarantineTest);
#include "quarantine_test.moc"
