#include "tests/support/engine_helpers.h"
#include "tests/support/nginx.h"
#include "tests/support/receiver.h"
#include "tests/system/http_client.h"
#include "tests/system/shell.h"

#include <set>

using namespace signalbox;
using namespace signalbox::test;

class NginxTest : public QObject {
    Q_OBJECT

    static QString passTo(int port) { return "proxy_pass http://127.0.0.1:" + QString::number(port) + ';'; }

private slots:
    void redeploysBehindItCostOneSendEachAndItsLogsSettleThose() {
        const TestDatabase database;
        const int port = unusedPort();
        const Nginx nginx("location / { " + passTo(port) +
                              " access_log plain.log plain; access_log json.log json; access_log pairs.log pairs; }",
                          "log_format plain '$remote_addr - $remote_user [$time_local] \"$request\" $status "
                          "$body_bytes_sent \"$http_referer\" \"$http_user_agent\" $http_webhook_id';\n"
                          "log_format json escape=json '{\"time\":\"$time_iso8601\",\"id\":\"$http_webhook_id\","
                          "\"status\":\"$status\"}';\n"
                          "log_format pairs 'ts=$msec id=$http_webhook_id status=$status';");
        applyText(database, "channels: {hook: {kind: webhook, url: 'http://127.0.0.1:" + std::to_string(nginx.port()) +
                                "/hook'}}\nroutes: {all: {event: e, to: [hook]}}");
        std::optional<Receiver> service(std::in_place, nullptr, port);
        std::multiset<std::string> arrived;
        const auto stopService = [&] {
            for (const ReceivedRequest& request : service->requests())
                arrived.insert(request.header("webhook-id"));
            service.reset();
        };
        Worker worker(database);
        worker.start();
        int emitted = 0;
        const auto emitAndAwait = [&](const std::string& condition) {
            Client(database).emit("e");
            ++emitted;
            return eventually([&] {
                return database.count("effects") == emitted && database.count("channel_status where " + condition) == 1;
            });
        };
        QVERIFY(emitAndAwait("pending = 0"));
        for (int redeploy = 1; redeploy <= 3; ++redeploy) {
            stopService();
            QVERIFY(emitAndAwait("paused"));
            for (int more = 0; more < 5; ++more)
                QVERIFY(emitAndAwait("paused"));
            service.emplace(nullptr, port);
            QVERIFY(emitAndAwait("pending = 0 and not paused"));
            QCOMPARE(database.count("effects where status = 'ambiguous'"), redeploy);
        }

        for (const char* log : {"plain.log", "json.log", "pairs.log"}) {
            const ProgramResult preview = runCtl(database, {"reconcile", "hook", nginx.path(log)});
            VERIFY_CONTAINS(outputOf(preview).simplified(), "0 found");
            VERIFY_CONTAINS(outputOf(preview).simplified(), "3 logged as failed");
            VERIFY_CONTAINS(outputOf(preview), "19 with 200, 3 with 502");
        }
        outputOf(runCtl(database, {"reconcile", "hook", nginx.path("plain.log"), "--missing", "resend", "--since", "1h",
                                   "--until", "0s", "--yes", "--note", "nginx could not reach the service"}));
        QVERIFY(emitAndAwait("pending + ambiguous = 0"));
        stopService();
        QCOMPARE(std::ssize(arrived), emitted);
        QCOMPARE(std::ssize(std::set(arrived.begin(), arrived.end())), emitted);
    }

    void inFrontOfAWorkerItLetsNobodyEmit() {
        const TestDatabase database;
        applyText(database, "sources: {shop: {kind: custom, auth: bearer, secret: '${env:SECRET}', omit: [large]}}");
        ProgramOptions options = usingDatabase(database);
        options.environment["SECRET"] = "s3cret";
        Program worker(ctlPath, {"worker", "--listen", "127.0.0.1:0"}, options);
        const QString address = worker.awaitLog("listening on http://(.*)\n");
        const QString example = fileContent(SIGNALBOX_SOURCE_DIR "/resources/examples/nginx.conf");
        const Nginx narrow(QString(example).replace("127.0.0.1:8080", address));
        const Nginx wide("location / { proxy_pass http://" + address + "; }");

        QCOMPARE(httpPost(wide.port(), "/v1/events/shop.event", "{}").status, 401);
        QCOMPARE(httpPost(narrow.port(), "/v1/events/shop.event/../../sources/shop", "{}").status, 400);
        QCOMPARE(database.count("events"), 0);
        const QByteArray large = "{\"large\": \"" + QByteArray(1'500'000, 'x') + "\"}";
        QCOMPARE(httpPost(narrow.port(), "/v1/sources/shop", large, {{"Authorization", "Bearer s3cret"}}).status, 200);
    }
};

SIGNALBOX_TEST(NginxTest);
#include "nginx_test.moc"
