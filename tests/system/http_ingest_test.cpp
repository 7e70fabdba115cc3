#include "tests/support/test_main.h"
#include "tests/system/served_database.h"

#include <QTest>

#include <future>
#include <list>

using namespace signalbox;
using namespace signalbox::test;

class HttpIngestTest : public QObject {
    Q_OBJECT

private slots:
    void aRepeatGetsTheSameAnswer() {
        const ServedDatabase database;
        const Headers key{{"Idempotency-Key", QByteArray(60 * 1024, 'k')}};
        const HttpReply first = database.post("/v1/events/caf%C3%A9", R"({"n":12345678901234567890123.10})", key);
        const HttpReply second = database.post("/v1/events/caf%C3%A9", R"({"n":2})", key);
        QCOMPARE(first.status, 200);
        QCOMPARE(second.status, 200);
        QCOMPARE(second.body, first.body);
        QCOMPARE(second.headers["idempotent-replayed"], "true");
        QCOMPARE(database.text("select string_agg(id || name || (payload ->> 'n'), '') from signalbox.events"),
                 first["id"] + "café12345678901234567890123.10");
        QCOMPARE(database.count("dedupe_hits where payload_differs"), 1);
    }

    void itAnswersOnlyAfterTheCommit() {
        const ServedDatabase database;
        const auto holder = database.connection();
        Transaction open(*holder);
        const std::string id = holder->query("select signalbox.emit_event('a', p_dedupe_key => 'k')").value().text();
        HttpClient client(database.server.port());
        client.send(HttpClient::message("POST", "/v1/events/a", "{}", {{"Idempotency-Key", "k"}}));
        database.waitUntilBlocked();
        QCOMPARE(database.get("/healthz").status, 200);
        QVERIFY(!client.socket().waitForReadyRead(0));
        open.commit();
        client.socket().waitForReadyRead();
        QCOMPARE(client.reply()["id"].toStdString(), id);
    }

    void requestsThatComeTogetherShareACommitButNotTheirFate() {
        const ServedDatabase database;
        database.definePaid();
        const std::string first =
            database.query("select signalbox.emit_event('a', p_dedupe_key => 'old')").value().text();
        const auto holder = database.connection();
        Transaction open(*holder);
        holder->query("select signalbox.emit_event('a', p_dedupe_key => 'held')");

        std::list<HttpClient> clients;
        const auto send = [&](const QByteArray& name, const QByteArray& key,
                              const QByteArray& body = "{}") -> HttpClient& {
            clients.emplace_back(database.server.port())
                .send(HttpClient::message("POST", "/v1/events/" + name, body, {{"Idempotency-Key", key}}));
            return clients.back();
        };
        // The first request waits for its schema, and the others gather behind it.
        const auto blocker = database.connection();
        Transaction blocking(*blocker);
        blocker->script("lock signalbox.event_definitions");
        send("a", "opener");
        database.waitUntilBlocked();
        HttpClient& held = send("a", "held");
        HttpClient& repeat = send("a", "old");
        const std::vector<std::pair<HttpClient*, int>> refused{{&send("a", ""), 400},
                                                               {&send("a", "k", "{"), 400},
                                                               {&send("%01", "k"), 400},
                                                               {&send("%FF", "k"), 400},
                                                               {&send("paid", "k"), 422}};
        std::vector<HttpClient*> plain(20);
        for (int n = 0; n < 20; ++n)
            plain.at(n) = &send(n % 2 == 0 ? "a" : "b", QByteArray::number(n), QByteArray::number(n));
        QCOMPARE(database.get("/healthz").status, 200);
        blocking.commit();

        for (int n = 0; n < 20; ++n)
            QCOMPARE(database.number("select payload from signalbox.events where id = $1",
                                     plain.at(n)->reply()["id"].toStdString()),
                     n);
        QCOMPARE(repeat.reply()["id"].toStdString(), first);
        for (const auto& [client, status] : refused)
            QCOMPARE(client->reply().status, status);
        QVERIFY(database.number("select count(distinct xmin::text) from signalbox.event_log where name = 'b'") < 5);
        QVERIFY(!held.socket().waitForReadyRead(0));
        open.commit();
        QCOMPARE(held.reply().headers["idempotent-replayed"], "true");
        QCOMPARE(database.count("dedupe_hits"), 2);
    }

    void badRequestsNameTheCause_data() {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        const auto post = [](const QByteArray& body, const Headers& headers = {}) {
            return HttpClient::message("POST", "/v1/events/a", body, headers);
        };
        QTest::newRow("broken") << post("{\n\"a\":") << 400 << "line 2";
        QTest::newRow("empty") << post("") << 400 << "empty";
        QTest::newRow("NUL") << post(R"({"a":"\u0000"})") << 400 << "NUL";
        QTest::newRow("Latin-1") << post("\"caf\xE9\"") << 400 << "UTF-8";
        QTest::newRow("empty key") << post("{}", {{"Idempotency-Key", ""}}) << 400 << "key is empty";
        QTest::newRow("deep") << post(QByteArray(65, '[') + QByteArray(65, ']')) << 413 << "64 levels";
        QTest::newRow("large") << post('"' + QByteArray(3 << 20, 'a') + '"') << 413 << "1 MiB";
        QTest::newRow("announced") << post("", {{"Content-Length", "99999999999"}}) << 413 << "1 MiB";
        QTest::newRow("endless") << post("fffffff\r\n" + QByteArray(2 << 20, ' '),
                                         {{"Content-Length", QByteArray()}, {"Transfer-Encoding", "chunked"}})
                                 << 413 << "1 MiB";
        QTest::newRow("two lengths") << post("{}", {{"Transfer-Encoding", "chunked"}}) << 400 << "HTTP";
        QTest::newRow("long head") << post("{}", {{"X", QByteArray(90'000, 'x')}}) << 431 << "80 KiB";
        QTest::newRow("gzip") << post("{}", {{"Content-Encoding", "gzip"}}) << 415 << "compressed";
        QTest::newRow("no name") << HttpClient::message("POST", "/v1/events/", "{}") << 400 << "name is empty";
        QTest::newRow("escape") << HttpClient::message("POST", "/v1/events/%z", "{}") << 400 << "%25";
        QTest::newRow("path") << HttpClient::message("POST", "/v2", "{}") << 404 << "/v1/events";
        QTest::newRow("method") << HttpClient::message("GET", "/v1/events/a") << 405 << "POST";
        QTest::newRow("not HTTP") << QByteArray("\x16\x03\x01 hello") << 400 << "HTTP";
    }

    void badRequestsNameTheCause() {
        QFETCH(QByteArray, request);
        QFETCH(int, status);
        QFETCH(QString, cause);
        const ServedDatabase database;
        HttpClient client(database.server.port());
        client.send(request);
        const HttpReply reply = client.reply();
        QCOMPARE(reply.status, status);
        QCOMPARE(reply.headers["content-type"], "application/problem+json");
        VERIFY_CONTAINS(reply["detail"], cause);
        QCOMPARE(database.count("events"), 0);
    }

    void aSchemaViolationNamesTheField() {
        const ServedDatabase database;
        database.definePaid();
        const HttpReply reply = database.post("/v1/events/paid", R"({"total":"5"})");
        QCOMPARE(reply.status, 422);
        QCOMPARE(reply["field"], "/total");
        QCOMPARE(database.post("/v1/events/paid", "\xEF\xBB\xBF{\"total\":5}\r\n").status, 200);
    }

    void oneConnectionCarriesManyRequests() {
        const ServedDatabase database;
        HttpClient client(database.server.port());
        client.send(
            HttpClient::message("POST", "/v1/events/a", "", {{"Expect", "100-continue"}, {"Content-Length", "1"}}));
        QCOMPARE(client.reply().status, 100);
        client.send("1" +
                    HttpClient::message("POST", "/v1/events/a", "1\r\n2\r\n0\r\nIdempotency-Key: late\r\n\r\n",
                                        {{"Content-Length", QByteArray()}, {"Transfer-Encoding", "chunked"}}) +
                    HttpClient::message("POST", "/v1/events/a", "3", {{"Connection", "Upgrade"}, {"Upgrade", "h2c"}}) +
                    HttpClient::message("GET", "/healthz", "", {{"Content-Length", QByteArray()}}));
        for (int answers = 0; answers < 4; ++answers)
            QCOMPARE(client.reply().status, 200);
        QCOMPARE(database.text("select string_agg(concat(payload, dedupe_key), '' order by seq) from signalbox.events"),
                 "123");
    }

    void cloudEventsInEveryFormShareOneKey() {
        const ServedDatabase database;
        const QByteArray event =
            R"({"specversion":"1.0","type":"a","source":"/my shop","id":"1","subject":"s","data":{"n":1.10}})";
        const HttpReply structured =
            database.post("/v1/events", event, {{"Content-Type", "application/cloudevents+json; charset=utf-8"}});
        QCOMPARE(structured.status, 200);
        Headers binary{{"ce-specversion", "1.0"}, {"ce-type", "a"}, {"ce-source", "/my%20shop"}, {"CE-ID", "1"}};
        QCOMPARE(database.post("/v1/events", R"({"n":1.10})", binary).body, structured.body);
        const HttpReply batch =
            database.post("/v1/events", '[' + QByteArray(event).replace("/my", "/your") + ',' + event + ']',
                          {{"Content-Type", "application/cloudevents-batch+json"}});
        QCOMPARE(Json::parse(batch.body.toStdString())["ids"].items().at(1).text(), structured["id"].toStdString());
        QCOMPARE(database.count(
                     "events where payload::text = '{\"n\": 1.10}' and metadata #>> '{cloudevent,subject}' = 's'"),
                 2);
        QCOMPARE(database.count("dedupe_hits where not payload_differs"), 2);

        binary.insert({{"CE-ID", "2"}, {"Content-Type", "text/plain"}});
        database.post("/v1/events", "hello", binary);
        binary.insert({{"CE-ID", "3"}, {"Content-Type", "image/png"}});
        database.post("/v1/events", "\x89PNG", binary);
        QCOMPARE(database.count(R"(events where payload in ('"hello"', '{"data_base64": "iVBORw=="}'))"), 2);
    }

    void aBadCloudEventStoresNoneOfItsBatch() {
        const ServedDatabase database;
        database.definePaid();
        const QByteArray good = R"({"specversion":"1.0","type":"paid","source":"s","id":"1","data":{"total":1}})";
        const auto postAfterGood = [&](const char* part, const char* replacement) {
            return database.post("/v1/events", '[' + good + ',' + QByteArray(good).replace(part, replacement) + ']',
                                 {{"Content-Type", "application/cloudevents-batch+json"}});
        };
        QCOMPARE(postAfterGood("total", "sum")["field"], "/1/data/total");
        VERIFY_CONTAINS(postAfterGood("\"id\"", "\"di\"")["detail"],
                        "index 1: a CloudEvent needs the attribute \"id\"");
        VERIFY_CONTAINS(postAfterGood("1.0", "0.3")["detail"], "not 1.0");
        VERIFY_CONTAINS(database.post("/v1/events", "{}")["detail"], "no CloudEvent");
        QCOMPARE(database.count("events"), 0);
    }

    void aKeyHeldByAnOpenTransactionGetsA503() {
        const ServedDatabase database;
        Connection holder(database.url());
        holder.script("begin; select signalbox.emit_event('a', p_dedupe_key => 'k')");
        QCOMPARE(database.post("/v1/events/a", "{}", {{"Idempotency-Key", "k"}}).status, 503);
        holder.script("commit");
        QCOMPARE(database.post("/v1/events/a", "{}", {{"Idempotency-Key", "k"}}).status, 200);
        QCOMPARE(database.count("events"), 1);
    }

    void whileTheDatabaseIsAwayItSaysWhenToRetry() {
        TestServer postgres;
        const ServedDatabase database({}, postgres);
        QCOMPARE(database.post("/v1/events/a", "{}").status, 200);
        postgres.cluster().stop("immediate");
        for (const HttpReply& reply :
             {database.post("/v1/events/a", "{}"), database.get("/healthz"), database.get("/metrics")}) {
            QCOMPARE(reply.status, 503);
            QCOMPARE(reply.headers["retry-after"], "5");
            QVERIFY(!reply.body.contains("socket"));
        }
        postgres.start();
        QCOMPARE(database.post("/v1/events/a", "{}").status, 200);
        QCOMPARE(database.count("events"), 2);
    }
};

SIGNALBOX_TEST(HttpIngestTest);
#include "http_ingest_test.moc"
