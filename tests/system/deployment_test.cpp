#include "tests/support/engine_helpers.h"
#include "tests/support/pgbouncer.h"
#include "tests/support/receiver.h"
#include "tests/system/http_client.h"
#include "tests/system/shell.h"

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <set>
#include <thread>

using namespace signalbox;
using namespace signalbox::test;

class DeploymentTest : public QObject {
    Q_OBJECT

    static void applyOrders(const Database& database) {
        outputOf(runCtl(database, {"apply", SIGNALBOX_SOURCE_DIR "/resources/examples/orders.yaml"}));
    }

    /// Migrates, and takes orders through HTTP, waits, routes, a replay and maintenance with two workers.
    static void verifyEverythingWorksOn(const Database& database) {
        constexpr int orders = 20;
        outputOf(runCtl(database, {"migrate"}));
        applyOrders(database);
        const Receiver receiver;
        ProgramOptions options = usingDatabase(database);
        options.environment.insert(
            {{"BILLING_URL", QString::fromStdString(receiver.url())}, {"BILLING_SECRET", "whsec_a2V5"}});
        Program one(ctlPath, {"worker", "--listen", "127.0.0.1:0"}, options);
        Program other(ctlPath, {"worker"}, options);
        const int port = one.awaitLog(R"(listening on .*:(\d+)\n)").toInt();

        QString id;
        for (int n = 0; n < 2 * orders; ++n) {
            const QByteArray key = QByteArray::number(n % orders);
            const QByteArray payload = "{\"currency\":\"EUR\",\"total\":5,\"invoiceId\":\"" + key + "\"}";
            httpPost(port, "/v1/events/order.placed", payload, {{"Idempotency-Key", key}});
            id = httpPost(port, "/v1/events/invoice.paid", payload, {{"Idempotency-Key", key}})["id"];
        }
        const auto count = [&](const std::string& rest) {
            return database.query("select count(*) from signalbox." + rest).value().integer();
        };
        QVERIFY(eventually([&] {
            return count("events where name = 'order.released'") == orders &&
                   count("effects where status = 'delivered'") == orders;
        }));
        VERIFY_CONTAINS(outputOf(runCtl(database, {"replay", id})), "suppressed");
        outputOf(runCtl(database, {"maintenance"}));
        QCOMPARE(httpGet(port, "/metrics").status, 200);
        for (Program* worker : {&one, &other}) {
            worker->sendSignal(SIGTERM);
            const ProgramResult result = worker->finish();
            QVERIFY2(result.status == 0 && !result.errors.contains(QRegularExpression(" (warning|error) ")),
                     qPrintable(result.errors));
        }
        QCOMPARE(receiver.count(), orders);
    }

private slots:
    void throughPgBouncerInTransactionMode() {
        const PgBouncer pooler;
        const Database database(pooler.url(TestServer::shared().createDatabase(false)));
        QVERIFY(database.connection()->isPooled());
        verifyEverythingWorksOn(database);
    }

    void overTlsAsAnOwnerWhoIsNoSuperuser() {
        const TestCertificate certificate;
        const TestCertificate strangers;
        const std::string port = std::to_string(unusedPort());
        TestServer server;
        Cluster& cluster = server.cluster();
        Connection(cluster.url("postgres")).script("create role owner login password 'pw'");
        Connection(cluster.url("postgres")).script("create database app owner owner");
        cluster.stop();
        const QString data = QString::fromStdString(cluster.dataFolder());
        const auto place = [&](const char* name, const QByteArray& content) {
            const std::string path = writtenFile(data + '/' + name, content).toStdString();
            return chmod(path.c_str(), 0600) == 0 && chown(path.c_str(), QFileInfo(data).ownerId(), -1) == 0;
        };
        QVERIFY(place("server.crt", fileContent(QString::fromStdString(certificate.certificateFile()))));
        QVERIFY(place("server.key", fileContent(QString::fromStdString(certificate.keyFile()))));
        QVERIFY(place("pg_hba.conf", "local all all trust\nhostssl app all 127.0.0.1/32 scram-sha-256\n"));
        cluster.start({"fsync=off", "ssl=on", "listen_addresses=127.0.0.1", "port=" + port});

        const std::string url = "postgresql://owner:pw@127.0.0.1:" + port + "/app?sslmode=verify-full&sslrootcert=";
        VERIFY_CONTAINS(runCtl(Database(url + strangers.certificateFile()), {"migrate"}).errors,
                        "certificate verify failed");
        const Database database(url + certificate.certificateFile());
        verifyEverythingWorksOn(database);
        const QString psqlSees = outputOf(
            runCtl(database, {"psql", "-XAt", "-c", "select current_user", "-c", "\\! cat /proc/$PPID/cmdline"}));
        QVERIFY2(psqlSees.startsWith("owner") && psqlSees.contains("verify-full") && !psqlSees.contains("password"),
                 qPrintable(psqlSees));

        // This owner may not create roles, so an admin does, and the owner gives them their rights.
        Connection(cluster.url("app") + "&port=" + port)
            .script("create role signalbox_emitter; create role shop login password 'pw' in role signalbox_emitter");
        const Database shop(database.url() + "&user=shop");
        VERIFY_CONTAINS(runCtl(shop, {"emit", "a"}).errors, "permission denied");
        database.query("select signalbox.grant_roles()");
        outputOf(runCtl(shop, {"emit", "a"}));
    }

    void failoverToASynchronousStandbyLosesNothing() {
        TestServer primary;
        TestServer standby;
        const std::string name = primary.createDatabase();
        Cluster& copy = standby.cluster();
        copy.stop("immediate");
        std::filesystem::remove_all(copy.dataFolder());
        // Under root the standby's account has to cross this folder to reach the primary's socket.
        QCOMPARE(chmod(primary.cluster().dataFolder().parent_path().parent_path().c_str(), 0711), 0);
        copy.run("pg_basebackup",
                 {"--dbname", primary.cluster().url("postgres"), "--pgdata", copy.asServerSees(copy.dataFolder()),
                  "--write-recovery-conf", "--checkpoint=fast", "--no-sync"});
        standby.start();
        const Database database(copy.url(name) + "&target_session_attrs=read-write&host=" +
                                primary.cluster().socketFolder().string() + ',' + copy.socketFolder().string());
        database.query("alter system set synchronous_standby_names = '*'");
        database.query("select pg_reload_conf()");
        QVERIFY(eventually(
            [&] { return !database.query("select from pg_stat_replication where sync_state = 'sync'").empty(); }));

        const Receiver receiver;
        applyText(database, "channels:\n  hook: {kind: webhook, timeout: 5s, lease: 6s, url: '" + receiver.url() +
                                "'}\nroutes:\n  all: {event: paid, to: [hook]}\n");
        Worker worker(database);
        worker.start();
        std::vector<EventId> acknowledged;
        std::jthread emitter([&](const std::stop_token& stop) {
            const Client client(database);
            while (!stop.stop_requested()) {
                const std::size_t n = acknowledged.size();
                errorOf<DatabaseUnavailable>(
                    [&] { acknowledged.push_back(client.emit("paid", n, {std::to_string(n)})); });
                std::this_thread::sleep_for(Duration(2));
            }
        });
        QVERIFY(eventually([&] { return receiver.count() >= 100; }));
        primary.cluster().stop("immediate");
        Connection(copy.url(name)).script("select pg_promote()");
        const int before = receiver.count();
        QVERIFY(eventually([&] { return receiver.count() >= before + 100; }));
        emitter = {};

        const auto number = [&](const char* sql, const auto&... arguments) {
            return database.query(sql, arguments...).value().integer();
        };
        QCOMPARE(number("select count(*) from signalbox.events where id = any ($1)", acknowledged),
                 std::ssize(acknowledged));
        QVERIFY(eventually([&] {
            return number("select count(*) from signalbox.effects where status in ('delivered', 'ambiguous')") ==
                   std::ssize(acknowledged);
        }));
        worker.stop();
        std::set<std::string> arrived;
        for (const ReceivedRequest& request : receiver.requests())
            QVERIFY(arrived.insert(Json::parse(request.body)["data"].text()).second);
        for (const Row row : database.query("select payload from signalbox.events e join signalbox.effects f on "
                                            "f.event_id = e.id where f.status = 'delivered'"))
            QVERIFY(arrived.contains(row[0].text()));
    }
};

SIGNALBOX_TEST(DeploymentTest);
#include "deployment_test.moc"
