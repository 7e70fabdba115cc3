#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/http_client.h"
#include "tests/system/shell.h"

#include <QTcpServer>

#include <csignal>
#include <fcntl.h>
#include <thread>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

namespace {

constexpr const char* nextRelease = SIGNALBOX_BIN_DIR "/../tests/faults/signalboxctl_next";

/// A source whose deliveries go to a slow receiver, and clients that never try again.
struct BusyPort {
    BusyPort() {
        receiver.answerAlways({.delay = 50ms});
        applyText(database, "sources: {shop: {kind: custom, auth: bearer, secret: '${env:SECRET}'}}\n"
                            "channels: {hook: {kind: webhook, concurrency: 32, url: '" +
                                receiver.url() +
                                "'}}\n"
                                "routes: {all: {event: shop.event, to: hook}}");
        options.environment.insert({{"SECRET", "s3cret"}, {"XDG_STATE_HOME", state.path()}});
    }

    QStringList arguments() const { return {"worker", "--listen", "127.0.0.1:" + QString::number(port)}; }

    void beginLoad() {
        for (int client = 0; client < 3; ++client)
            clients.emplace_back([this](const std::stop_token& stop) {
                for (; !stop.stop_requested(); std::this_thread::sleep_for(30ms))
                    ++(deliver() / 100 == 2 ? accepted : refused);
            });
    }

    int deliver() try {
        return httpPost(port, "/v1/sources/shop", "{\"n\": " + QByteArray::number(++sent) + '}',
                        {{"Authorization", "Bearer s3cret"}})
            .status;
    } catch (const std::runtime_error&) {
        return 0;
    }

    bool takesMore() {
        return eventually([this, before = sent.load()] { return sent > before + 30; });
    }

    void verifyEachArrivedOnce() {
        QVERIFY(takesMore());
        clients.clear();
        QCOMPARE(refused.load(), 0);
        QVERIFY(eventually([this] { return database.count("effects where status = 'delivered'") == accepted; }));
        std::set<std::int64_t> numbers;
        for (const ReceivedRequest& request : receiver.requests())
            numbers.insert(Json::parse(request.body)["data"]["n"].asInt());
        QCOMPARE(std::ssize(numbers), accepted.load());
        QCOMPARE(receiver.count(), accepted.load());
    }

    TestDatabase database;
    Receiver receiver;
    QTemporaryDir state;
    ProgramOptions options = usingDatabase(database);
    int port = unusedPort();
    std::atomic<int> sent = 0;
    std::atomic<int> accepted = 0;
    std::atomic<int> refused = 0;
    std::vector<std::jthread> clients;
};

} // namespace

class UpgradeTest : public QObject {
    Q_OBJECT

private slots:
    void underLoadNothingIsRefusedLostOrSentTwice() {
        BusyPort busy;
        Program old(ctlPath, busy.arguments(), busy.options);
        old.awaitLog("started");
        busy.beginLoad();
        QVERIFY(busy.takesMore());

        VERIFY_CONTAINS(outputOf(runProgram(nextRelease, {"migrate"}, busy.options)), "to 999");
        old.awaitLog("newer than this program");
        QVERIFY(busy.takesMore());
        Program next(nextRelease, busy.arguments(), busy.options);
        next.awaitLog("takes the port over");
        const ProgramResult ended = old.finish();
        QCOMPARE(ended.status, 0);
        VERIFY_CONTAINS(ended.errors, "another worker has taken over the port");

        // The same again, as for a change of its settings.
        Program third(nextRelease, busy.arguments(), busy.options);
        QCOMPARE(next.finish().status, 0);
        busy.verifyEachArrivedOnce();
        QVERIFY(busy.database.count("events where metadata ->> 'spooled_at' is not null") > 30);
    }

    void theNewWorkerMayAlsoComeBeforeTheMigration() {
        BusyPort busy;
        Program old(ctlPath, busy.arguments(), busy.options);
        old.awaitLog("started");
        busy.beginLoad();
        QVERIFY(busy.takesMore());
        Program next(nextRelease, busy.arguments(), busy.options);
        QCOMPARE(old.finish().status, 0);
        outputOf(runProgram(nextRelease, {"migrate"}, busy.options));
        busy.verifyEachArrivedOnce();
    }

    void onlyAWorkerThatWillServeItTakesAPort() {
        BusyPort busy;
        Program old(ctlPath, busy.arguments(), busy.options);
        old.awaitLog("started");
        const TestDatabase other;
        VERIFY_CONTAINS(runCtl(other, busy.arguments()).errors, "cannot listen");
        VERIFY_CONTAINS(runProgram(ctlPath, busy.arguments() << "--drain", busy.options).errors, "cannot listen");
        VERIFY_CONTAINS(runProgram(ctlPath,
                                   busy.arguments() << "--tls-certificate"
                                                    << "/none"
                                                    << "--tls-key"
                                                    << "/none",
                                   busy.options)
                            .errors,
                        "cannot read /none");
        QCOMPARE(busy.deliver(), 200);
    }

    void aPortThatSystemdHoldsOutlastsARestart() {
        BusyPort busy;
        QTcpServer held;
        held.setListenBacklogSize(100);
        QVERIFY(held.listen(QHostAddress::LocalHost, busy.port));
        held.pauseAccepting();
        fcntl(static_cast<int>(held.socketDescriptor()), F_SETFD, 0);
        const QStringList activated =
            QStringList{"-c",
                        QString("LISTEN_PID=$$ LISTEN_FDS=1 exec \"$0\" \"$@\" 3<&%1").arg(held.socketDescriptor()),
                        ctlPath} +
            busy.arguments();
        Program first("bash", activated, busy.options);
        first.awaitLog("started");
        busy.beginLoad();
        QVERIFY(busy.takesMore());
        first.sendSignal(SIGTERM);
        QCOMPARE(first.finish().status, 0);
        const Program second("bash", activated, busy.options);
        busy.verifyEachArrivedOnce();
    }
};

SIGNALBOX_TEST(UpgradeTest);
#include "upgrade_test.moc"
