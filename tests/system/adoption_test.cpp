#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/support/standby.h"
#include "tests/system/shell.h"

#include <set>
#include <thread>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

namespace {

std::string valueOf(const Database& database, const std::string& sql) {
    return database.query(sql).value().text();
}

/// A server whose database `app` belongs to a role that is no superuser, with a route to a receiver.
struct Shop {
    explicit Shop(const std::string& more = {}) {
        Connection admin(primary.cluster().url("postgres"));
        admin.script("create role owner login");
        admin.script("create database app owner owner");
        migrate(database);
        applyText(database, "channels: {hook: {kind: webhook, timeout: 5s, lease: 6s, url: '" + receiver.url() +
                                "'}}\nroutes: {all: {event: paid, to: [hook]}}\n" + more);
    }

    static std::string urlOn(TestServer& server, const std::string& name = "app") {
        return server.cluster().url(name) + "&user=owner";
    }
    void pay(const std::string& invoice) const { Client(database).emit("paid", invoice, {invoice}); }

    /// Empty, or the first thing that came twice.
    std::string repeated() const {
        std::set<std::string> arrived;
        for (const ReceivedRequest& request : receiver.requests()) {
            if (!arrived.insert(request.header("webhook-id")).second)
                return request.body;
        }
        return {};
    }

    /// A dump of it as it is now, loaded into a new database.
    Database loadedDump() {
        Connection(primary.cluster().url("postgres")).script("create database loaded owner owner");
        ProgramOptions options = usingDatabase(database);
        options.environment["TARGET"] = QString::fromStdString(urlOn(primary, "loaded"));
        shellOutput("pg_dump -Fc \"$SIGNALBOX_DATABASE_URL\" | pg_restore --exit-on-error -d \"$TARGET\"", options);
        return Database(urlOn(primary, "loaded"));
    }

    void startStandby() {
        copyServer(primary, other, CopyAs::Standby);
        other.start();
    }
    void promote() {
        primary.cluster().stop("immediate");
        Connection(other.cluster().url("postgres")).script("select pg_promote()");
    }

    TestServer primary;
    TestServer other;
    Receiver receiver;
    /// It finds whichever of the two takes writes.
    Database database{urlOn(primary) + "&target_session_attrs=read-write&host=" +
                      primary.cluster().socketFolder().string() + ',' + other.cluster().socketFolder().string()};
};

/// A worker on another machine, which has seen nothing of this database before.
void drainElsewhere(const Database& database) {
    const QTemporaryDir state;
    ProgramOptions options = usingDatabase(database);
    options.environment["XDG_STATE_HOME"] = state.path();
    outputOf(runProgram(ctlPath, {"worker", "--drain"}, options));
}

QString holdOf(const Database& database) {
    return QString::fromStdString(valueOf(database, "select min(message) from signalbox.findings()"
                                                    " where kind = 'not_adopted' and level = 'failing'"));
}

} // namespace

class AdoptionTest : public QObject {
    Q_OBJECT

    /// `copy` was taken while "pending" and "queued" were unsent, and the original has sent them since.
    static void verifyHeldUntilAdopted(const Shop& shop, const Database& copy) {
        const int sent = shop.receiver.count();
        drainElsewhere(copy);
        QCOMPARE(shop.repeated(), "");
        VERIFY_CONTAINS(holdOf(copy), "signalboxctl adopt");
        QCOMPARE(valueOf(copy, "select signalbox.verdict()"), "failing");
        QVERIFY(!errorOf<Conflict>([&] {
                     copy.query("select signalbox.claim_effect(min(effect_key), 'me', '1m') from signalbox.effects");
                 }).isEmpty());

        VERIFY_CONTAINS(outputOf(runCtl(copy, {"adopt", "--as", "restored", "--note", "the nightly backup"})),
                        "2 deliveries are ambiguous");
        Client(copy).emit("paid", "new");
        drainElsewhere(copy);
        QCOMPARE(shop.receiver.count(), sent + 1);
        QCOMPARE(valueOf(copy, "select string_agg(kind, ' ') from signalbox.findings()"), "ambiguous");
        QCOMPARE(valueOf(copy, "select note from signalbox.audit_log where action = 'adopt'"), "the nightly backup");
    }

    static void leaveTwoUnsent(const Shop& shop) {
        shop.pay("delivered");
        drainElsewhere(shop.database);
        shop.pay("pending");
        shop.database.query("select signalbox.run_matcher()");
        shop.pay("queued");
    }

private slots:
    void aLoadedDump() {
        Shop shop;
        leaveTwoUnsent(shop);
        const Database copy = shop.loadedDump();
        drainElsewhere(shop.database);
        verifyHeldUntilAdopted(shop, copy);
        QCOMPARE(holdOf(shop.database), "");
    }

    void pgUpgradeWaitsForAdoptAsMovedAndThenLosesNothing() {
        Shop shop;
        leaveTwoUnsent(shop);
        Cluster& old = shop.primary.cluster();
        Cluster& upgraded = shop.other.cluster();
        old.stop();
        upgraded.stop();
        // Under root the servers have another account, which has to reach both.
        for (const Cluster* cluster : {&old, &upgraded})
            std::filesystem::permissions(cluster->socketFolder().parent_path(), std::filesystem::perms::others_exec,
                                         std::filesystem::perm_options::add);
        // It writes into the folder that it is run in.
        const QString folder = QString::fromStdString(upgraded.socketFolder());
        outputOf(
            runProgram(QString::fromStdString(upgraded.programs() / "pg_upgrade"),
                       {"--username=signalbox", "--no-sync", "--old-bindir", QString::fromStdString(old.programs()),
                        "--old-datadir", QString::fromStdString(old.dataFolder()), "--new-datadir",
                        QString::fromStdString(upgraded.dataFolder())},
                       {.folder = folder, .account = QFileInfo(folder).owner()}));
        shop.other.start();

        drainElsewhere(shop.database);
        QCOMPARE(shop.receiver.count(), 1);
        VERIFY_CONTAINS(holdOf(shop.database), "signalboxctl adopt");
        outputOf(runCtl(shop.database, {"adopt", "--as", "moved", "--note", "pg_upgrade"}));
        shop.pay("delivered");
        drainElsewhere(shop.database);
        QCOMPARE(shop.receiver.count(), 3);
        QCOMPARE(shop.repeated(), "");
        QCOMPARE(valueOf(shop.database, "select signalbox.verdict()"), "ok");
    }

    void aCopyFromATemplate() {
        Shop shop;
        leaveTwoUnsent(shop);
        Connection admin(shop.primary.cluster().url("postgres"));
        admin.script("select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = 'app'");
        admin.script("create database staging template app owner owner");
        drainElsewhere(shop.database);
        verifyHeldUntilAdopted(shop, Database(Shop::urlOn(shop.primary, "staging")));
    }

    void aBaseBackupThatIsSimplyStarted() {
        Shop shop;
        leaveTwoUnsent(shop);
        copyServer(shop.primary, shop.other, CopyAs::Backup);
        drainElsewhere(shop.database);
        shop.other.start();
        verifyHeldUntilAdopted(shop, Database(Shop::urlOn(shop.other)));
    }

    void aPointInTimeRecovery() {
        Shop shop;
        copyServer(shop.primary, shop.other, CopyAs::Backup);
        leaveTwoUnsent(shop);
        Connection(shop.primary.cluster().url("postgres")).script("select pg_create_restore_point('before')");
        drainElsewhere(shop.database);
        shop.primary.cluster().stop("immediate");

        Cluster& recovered = shop.other.cluster();
        writtenFile(QString::fromStdString(recovered.dataFolder() / "recovery.signal"), {});
        recovered.start({"fsync=off", "recovery_target_name=before", "recovery_target_action=promote",
                         "restore_command=cp " + (shop.primary.cluster().dataFolder() / "pg_wal/%f %p").string()});
        const Database copy(Shop::urlOn(shop.other));
        QVERIFY(eventually([&] { return valueOf(copy, "select pg_is_in_recovery()") == "f"; }));
        verifyHeldUntilAdopted(shop, copy);
    }

    // To the server this is a plain restart. Only what a worker has noted on its own disk tells.
    void aSnapshotOfTheDiskThatIsPutBack() {
        Shop shop;
        leaveTwoUnsent(shop);
        const ProgramOptions there{.folder = QString::fromStdString(shop.primary.cluster().dataFolder() / "..")};
        shop.primary.cluster().stop();
        shellOutput("cp -a data snapshot", there);
        shop.primary.start();
        outputOf(runCtl(shop.database, {"worker", "--drain"}));
        shop.primary.cluster().stop();
        shellOutput("rm -r data; mv snapshot data", there);
        shop.primary.start();
        VERIFY_CONTAINS(runCtl(shop.database, {"worker", "--drain"}).errors, "nothing is sent");
        verifyHeldUntilAdopted(shop, shop.database);
    }

    void anAsynchronousStandbyThatIsBehindUnderARunningWorker() {
        Shop shop;
        Worker worker(shop.database);
        worker.start();
        shop.startStandby();
        shop.database.query("select signalbox.pause_channel('hook')");
        shop.pay("pending");
        shop.pay("queued");
        const Database standby(Shop::urlOn(shop.other));
        QVERIFY(eventually([&] { return valueOf(standby, "select count(*) from signalbox.effects") == "2"; }));
        // It misses only the last moments, in which the two are sent.
        shop.other.cluster().stop();
        shop.database.query("select signalbox.resume_channel('hook')");
        QVERIFY(eventually([&] { return shop.receiver.count() == 2; }));
        shop.primary.cluster().stop("immediate");
        shop.other.start();
        shop.promote();
        standby.query("select signalbox.resume_channel('hook')");
        QVERIFY(eventually([&] { return holdOf(standby).contains("lacks"); }));
        worker.stop();
        verifyHeldUntilAdopted(shop, standby);
    }

    void aSynchronousFailoverGoesOnByItselfAndLosesNothing() {
        Shop shop;
        shop.startStandby();
        Connection admin(shop.primary.cluster().url("postgres"));
        admin.script("alter system set synchronous_standby_names = '*'");
        admin.script("select pg_reload_conf()");
        QVERIFY(eventually(
            [&] { return !admin.query("select from pg_stat_replication where sync_state = 'sync'").empty(); }));
        const Database& database = shop.database;
        Worker one(database);
        Worker two(database);
        one.start();
        two.start();
        std::vector<EventId> acknowledged;
        std::jthread emitter([&](const std::stop_token& stop) {
            const Client client(database);
            while (!stop.stop_requested()) {
                const std::size_t n = acknowledged.size();
                errorOf<DatabaseUnavailable>(
                    [&] { acknowledged.push_back(client.emit("paid", n, {std::to_string(n)})); });
                std::this_thread::sleep_for(2ms);
            }
        });
        QVERIFY(eventually([&] { return shop.receiver.count() >= 100; }));
        shop.promote();
        const int before = shop.receiver.count();
        QVERIFY(eventually([&] { return shop.receiver.count() >= before + 100; }));
        emitter = {};

        QCOMPARE(database.query("select from signalbox.events where id = any ($1)", acknowledged).size(),
                 std::ssize(acknowledged));
        QVERIFY(eventually([&] {
            return valueOf(database, "select count(*) from signalbox.effects where status <> 'pending'") ==
                   std::to_string(acknowledged.size());
        }));
        QCOMPARE(holdOf(database), "");
        QCOMPARE(shop.repeated(), "");
        QVERIFY(std::stoi(valueOf(database, "select delivered from signalbox.channel_status")) <=
                shop.receiver.count());
    }

    void aFailoverThatNoWorkerSawWaitsForAPerson() {
        Shop shop;
        shop.pay("pending");
        shop.startStandby();
        shop.promote();
        drainElsewhere(shop.database);
        QCOMPARE(shop.receiver.count(), 0);

        outputOf(runCtl(shop.database, {"adopt", "--as", "moved", "--note", "a planned switchover"}));
        drainElsewhere(shop.database);
        QCOMPARE(shop.receiver.count(), 1);
        QCOMPARE(valueOf(shop.database, "select signalbox.verdict()"), "ok");
    }

    void aCrashGoesOnByItself() {
        Shop shop;
        leaveTwoUnsent(shop);
        for (const char* mode : {"immediate", "fast"}) {
            shop.primary.cluster().stop(mode);
            shop.primary.start();
            QCOMPARE(holdOf(shop.database), "");
        }
        drainElsewhere(shop.database);
        QCOMPARE(shop.receiver.count(), 3);
    }

    void whatAnExecutionWouldSendNextIsDoubtedToo() {
        Shop shop(
            "workflows:\n"
            "  charge: {event: ordered, steps: [{id: a, call: hook}, {id: b, deliver: hook}, {id: c, emit: paid}]}\n"
            "  later: {event: signed, steps: [{id: a, wait_for: confirmed}, {id: b, deliver: hook}]}\n");
        Client(shop.database).emit("signed");
        drainElsewhere(shop.database);
        drainElsewhere(shop.database);
        Client(shop.database).emit("ordered");
        const Database copy = shop.loadedDump();
        drainElsewhere(shop.database);
        QCOMPARE(shop.receiver.count(), 3);

        // From SQL, with no worker to catch up first.
        copy.query("select signalbox.adopt_database('restored', 'the nightly backup')");
        for (int round = 0; round < 2; ++round) {
            drainElsewhere(copy);
            copy.query("select signalbox.resolve(effect_key, 'delivered', 'seen') from signalbox.list_ambiguous()");
        }
        QCOMPARE(valueOf(copy, "select count(*) from signalbox.decisions"), "3");
        QCOMPARE(shop.receiver.count(), 3);
        Client(copy).emit("confirmed");
        drainElsewhere(copy);
        QCOMPARE(shop.receiver.count(), 4);
    }

    void aProgramsOwnTasksDoNotRunOnACopy() {
        Shop shop;
        int runs = 0;
        const auto drain = [&](const Database& database) {
            Worker worker(database);
            worker.define({.name = "count", .event = "counted", .run = [&](Context&) { ++runs; }});
            worker.drain();
        };
        drain(shop.database);
        Client(shop.database).emit("counted");
        const Database copy = shop.loadedDump();
        drain(copy);
        QCOMPARE(runs, 0);
        copy.query("select signalbox.adopt_database('moved', 'the old one has stopped')");
        drain(copy);
        QCOMPARE(runs, 1);
    }
};

SIGNALBOX_TEST(AdoptionTest);
#include "adoption_test.moc"
