#include "tests/support/engine_helpers.h"
#include "tests/support/pgbouncer.h"
#include "tests/support/receiver.h"
#include "tests/system/http_client.h"
#include "tests/system/shell.h"

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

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
        Program one(ctlPath, {"worker", "--listen", "127.0.0.1:0", "--open"}, options);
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

    void withAnotherDefaultIsolation_data() {
        QTest::addColumn<QString>("level");
        QTest::addColumn<bool>("isPooled");
        QTest::newRow("repeatable read") << "repeatable read" << false;
        QTest::newRow("serializable, through PgBouncer") << "serializable" << true;
    }
    void withAnotherDefaultIsolation() {
        QFETCH(QString, level);
        QFETCH(bool, isPooled);
        TestServer& server = TestServer::shared();
        const std::string name = server.createDatabase(false);
        Connection(server.cluster().url("postgres"))
            .script("alter database " + name + " set default_transaction_isolation = '" + level.toStdString() + "'");
        const PgBouncer pooler;
        verifyEverythingWorksOn(Database(isPooled ? pooler.url(name) : server.cluster().url(name)));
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
};

SIGNALBOX_TEST(DeploymentTest);
#include "deployment_test.moc"
