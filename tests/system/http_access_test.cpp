#include "signalbox/core/errors.h"
#include "tests/support/test_main.h"
#include "tests/system/served_database.h"

#include <QTest>

#include <list>
#include <thread>

using namespace signalbox;
using namespace signalbox::test;

class HttpAccessTest : public QObject {
    Q_OBJECT

private slots:
    void itIsOpenOnlyOnLoopback() {
        const auto refusal = [](const char* address, const std::string& token = {}) {
            return errorOf<InvalidInput>(
                [&] { Server::check({.listen = address, .token = token, .open = token.empty()}); });
        };
        for (const char* address : {"0.0.0.0:80", "[::]:80", "192.0.2.1:80"}) {
            VERIFY_CONTAINS(refusal(address), "loopback only");
            QCOMPARE(refusal(address, "secret"), "");
        }
        for (const char* address : {"127.0.0.1:80", "localhost:0", "[::1]:80"})
            QCOMPARE(refusal(address), "");
        for (const char* address : {"8080", ":8080", "localhost", "localhost:70000", "localhost:8o"})
            VERIFY_CONTAINS(refusal(address), "HOST:PORT");
    }

    void asItComesItServesOnlySourcesAndHealth() {
        const TestDatabase database;
        const Server server(database, {"127.0.0.1:0"});
        const int port = server.port();
        for (const char* path : {"/v1/events/a", "/v1/events", "/v1/feeds/a", "/metrics", "/"}) {
            for (const Headers& headers : {Headers{}, Headers{{"Authorization", "Bearer "}}}) {
                QCOMPARE(httpPost(port, path, "{}", headers).status, 401);
                QCOMPARE(httpGet(port, path, headers).status, 401);
            }
        }
        VERIFY_CONTAINS(httpPost(port, "/v1/events/a", "{}")["detail"], "--open");
        QCOMPARE(database.count("events"), 0);
        QCOMPARE(httpGet(port, "/healthz").status, 200);
        QCOMPARE(httpPost(port, "/v1/sources/none", "{}").status, 404);
    }

    void aPathWithADotSegmentIsRefused() {
        const ServedDatabase database;
        for (const char* rest : {"a/../../sources/github", "a/%2e%2E/b", "a%2f..%2fb", "a/.", "./a", "a/..;x/b",
                                 "a%5c..%5cb", "a/%252e%252e/b", "..", "a/.%2e"})
            QVERIFY2(database.post(QByteArray("/v1/events/") + rest, "{}").status == 400, rest);
        QCOMPARE(database.count("events"), 0);
        for (const char* name : {"a..b", "a/...", ".a", "100%25"})
            QVERIFY2(database.post(QByteArray("/v1/events/") + name, "{}").status == 200, name);
    }

    void theTimeForARequestBeginsWithItsFirstByte() {
        const ServedDatabase database({.listen = {}, .clientTimeout = Duration(3000)});
        const QByteArray request = HttpClient::message("POST", "/v1/events/a", "{}");
        HttpClient late(database.server.port());
        HttpClient idle(database.server.port());
        QTest::qWait(1500);
        late.send(request.left(5));
        // The time of the idle one is then over, and it came later.
        QCOMPARE(idle.reply().status, 0);
        late.send(request.mid(5));
        QCOMPARE(late.reply().status, 200);
    }

    void aTakenPortIsAnError() {
        const ServedDatabase database;
        const std::string address = "127.0.0.1:" + std::to_string(database.server.port());
        VERIFY_CONTAINS(errorOf<Error>([&] { const Server second(database, {address}); }), "in use");
    }

    void theTokenGuardsAllButSourcesAndHealth() {
        const ServedDatabase database({.listen = {}, .token = "right"});
        for (const char* credentials : {"", "Bearer", "Bearer wrong", "Bearer rightx", "Basic right"}) {
            const Headers headers{{"Authorization", credentials}};
            QCOMPARE(database.post("/v1/events/a?access_token=right", "{}", headers).status, 401);
            QCOMPARE(database.post("/v1/events", "{}", headers).status, 401);
            QCOMPARE(database.get("/v1/feeds/a", headers).status, 401);
            QCOMPARE(database.get("/metrics", headers).headers["www-authenticate"], "Bearer");
        }
        QCOMPARE(database.count("events"), 0);
        QCOMPARE(database.get("/healthz").status, 200);
        QCOMPARE(database.post("/v1/sources/none", "{}").status, 404);
        QCOMPARE(
            database.post("/v1/events/a", "{}", {{"Authorization", "bearer right"}, {"Host", "events.example"}}).status,
            200);
    }

    void aWebPageCannotUseLoopback() {
        const ServedDatabase database;
        for (const Headers& headers : {Headers{{"Origin", "https://page.example"}}, Headers{{"Origin", "null"}},
                                       Headers{{"Sec-Fetch-Site", "cross-site"}}, Headers{{"Host", "page.example:80"}},
                                       Headers{{"Host", "127.0.0.1.page.example"}}}) {
            QCOMPARE(database.post("/v1/events/a", "{}", headers).status, 403);
            QCOMPARE(database.get("/metrics", headers).status, 403);
            QCOMPARE(database.get("/v1/feeds/a", headers).status, 403);
        }
        QCOMPARE(database.post("/v1/events/a", "{}", {{"Content-Type", "text/plain;charset=UTF-8"}}).status, 415);
        QCOMPARE(database.count("events"), 0);
        QCOMPARE(database.post("/v1/events/a", "{}", {{"Host", "[::1]:8080"}}).status, 200);
    }

    void idleAndSlowClientsMakeWay() {
        const ServedDatabase database({.listen = {}, .clientTimeout = std::chrono::hours(1), .maxConnections = 50});
        const QByteArray request = HttpClient::message("POST", "/v1/events/a", "{}");
        std::list<HttpClient> stuck;
        for (int count = 0; count < 200; ++count)
            stuck.emplace_back(database.server.port()).send(request.left(count % request.size()));
        QCOMPARE(database.post("/v1/events/a", "{}").status, 200);
        QCOMPARE(stuck.front().reply().status, 0);
        stuck.back().send(request.mid(199 % request.size()));
        QCOMPARE(stuck.back().reply().status, 200);
    }

    void halfSentBodiesCannotFillTheMemory() {
        const ServedDatabase database({.listen = {}, .clientTimeout = std::chrono::hours(1)});
        const QByteArray request = HttpClient::message("POST", "/v1/events/a", '"' + QByteArray(1'000'000, 'a') + '"');
        std::list<HttpClient> stuck;
        for (int count = 0; count < 70; ++count)
            stuck.emplace_back(database.server.port()).send(request.chopped(1));
        QCOMPARE(stuck.front().reply().status, 503);
        stuck.emplace_back(database.server.port()).send(request);
        QCOMPARE(stuck.back().reply().status, 200);
    }

    void aRequestThatNeverEndsTimesOut() {
        const ServedDatabase database({.listen = {}, .clientTimeout = Duration(1000)});
        HttpClient idle(database.server.port());
        HttpClient slow(database.server.port());
        slow.send("POST /v1/events/a HTTP/1.1\r\n");
        QCOMPARE(slow.reply().status, 408);
        QCOMPARE(idle.reply().status, 0);
    }

    void stoppingAnswersWhatIsAtTheDatabase() {
        const TestDatabase database;
        auto server = std::make_unique<Server>(database, ServerOptions{.listen = "127.0.0.1:0", .open = true});
        const auto holder = database.connection();
        Transaction open(*holder);
        holder->query("select signalbox.emit_event('a', p_dedupe_key => 'k')");
        const int port = server->port();
        HttpClient client(port);
        client.send(HttpClient::message("POST", "/v1/events/a", "{}", {{"Idempotency-Key", "k"}}));
        // Not the brief wait of the shared commit, after which a server that stops begins nothing new.
        QVERIFY(eventually([&] {
            return database.number("select count(*) from pg_stat_activity where datname = current_database()"
                                   " and wait_event_type = 'Lock' and query like '%emit_event(%'") == 1;
        }));
        const std::jthread stopping([&] { server.reset(); });
        eventually([&] { return !errorOf<std::runtime_error>([&] { const HttpClient late(port); }).isEmpty(); });
        open.commit();
        QCOMPARE(client.reply().status, 200);
    }
};

SIGNALBOX_TEST(HttpAccessTest);
#include "http_access_test.moc"
