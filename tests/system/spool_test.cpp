#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/http_client.h"
#include "tests/system/shell.h"

#include <QDirIterator>
#include <QMessageAuthenticationCode>

#include <sys/resource.h>

#include <csignal>
#include <thread>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

namespace {

const char* const spoolSources = "sources:\n"
                                 "  github: {kind: github, secret: '${env:SECRET}'}\n"
                                 "  keyless: {kind: custom, auth: bearer, secret: '${env:SECRET}', split: items}\n";

/// A listening worker that can be killed and started again, on one port and one spool.
struct Post {
    Post() { applyText(database, spoolSources); }

    void start(const QStringList& more = {}, const std::string& url = {}) {
        ProgramOptions options = usingDatabase(url.empty() ? Database(database) : Database(url));
        options.environment.insert({{"SECRET", "s3cret"}, {"XDG_STATE_HOME", state.path()}});
        worker.emplace(ctlPath, QStringList{"worker", "--listen", "127.0.0.1:" + QString::number(port)} + more,
                       options);
        worker->awaitLog("listening on");
    }

    /// 0 if no worker listens.
    int push(int number, const QByteArray& secret = "s3cret", int padding = 0) const try {
        const QByteArray body = "{\"n\": " + QByteArray::number(number) + QByteArray(padding, ' ') + '}';
        const QByteArray signature = QMessageAuthenticationCode::hash(body, secret, QCryptographicHash::Sha256);
        return httpPost(port, "/v1/sources/github", body,
                        {{"X-Hub-Signature-256", "sha256=" + signature.toHex()},
                         {"X-GitHub-Delivery", QByteArray::number(number)},
                         {"X-GitHub-Event", "push"}})
            .status;
    } catch (const std::runtime_error&) {
        return 0;
    }

    int postKeyless(const QByteArray& body) const {
        return httpPost(port, "/v1/sources/keyless", body, {{"Authorization", "Bearer s3cret"}}).status;
    }

    QStringList files(const QString& pattern = "*.delivery") const {
        QStringList found;
        for (QDirIterator entry(state.path(), {pattern}, QDir::Files, QDirIterator::Subdirectories); entry.hasNext();)
            found.append(entry.next());
        return found;
    }

    bool isDrained() const {
        return eventually([&] { return files().isEmpty(); });
    }
    QString numbers() const {
        return database.text("select string_agg(payload ->> 'n', ' ' order by seq) from signalbox.events");
    }

    TestServer server;
    TestDatabase database{server};
    QTemporaryDir state;
    int port = unusedPort();
    std::optional<Program> worker;
};

} // namespace

class SpoolTest : public QObject {
    Q_OBJECT

private slots:
    void everyAcceptedDeliveryIsAnEventOnceThroughARestartAKillAndAnUpgrade() {
        Post post;
        post.start();
        std::vector<int> accepted;
        std::atomic<int> count = 0;
        std::atomic<int> refused = 0;
        std::jthread provider([&](const std::stop_token& stop) {
            auto due = std::chrono::steady_clock::now();
            for (int number = 0; !stop.stop_requested(); ++number) {
                const int status = post.push(number);
                refused += status >= 300 ? 1 : 0;
                if (status / 100 == 2) {
                    accepted.push_back(number);
                    ++count;
                }
                std::this_thread::sleep_until(due += 20ms);
            }
        });
        const auto goesOn = [&] {
            const int enough = count + 40;
            return eventually([&] { return count >= enough || refused > 0; }) && refused == 0;
        };
        QVERIFY(goesOn());
        for (const char* mode : {"fast", "immediate"}) {
            post.server.cluster().stop(mode);
            QVERIFY(goesOn());
            post.worker.reset();
            post.start();
            QVERIFY(goesOn());
            post.server.start();
            QVERIFY(goesOn());
        }

        // An upgrade: a long migration, and then a schema that is not this worker's.
        Connection migration(post.database.url());
        migration.script("begin; select pg_advisory_xact_lock(x'5369676e616c0000'::bigint);"
                         "lock signalbox.event_log; insert into signalbox.migrations (version) values (9999)");
        QVERIFY(goesOn());
        migration.script("commit");
        post.worker->awaitLog("waits for its database: .*newer");
        const int stored = post.database.count("events");
        QVERIFY(goesOn());
        QCOMPARE(post.database.count("events"), stored);
        post.worker->sendSignal(SIGTERM);
        QCOMPARE(post.worker->finish().status, 0);
        migration.script("delete from signalbox.migrations where version = 9999");
        post.start();
        QVERIFY(goesOn());
        provider = {};

        QVERIFY(post.isDrained());
        QCOMPARE(post.database.count("events where (payload ->> 'n')::integer = any ($1)", accepted), count.load());
        QCOMPARE(post.database.count("dedupe_hits"), 0);
        QCOMPARE(post.database.number("select count(*) from (select payload -> 'n' < lag(payload -> 'n') over"
                                      " (order by seq) as is_early from signalbox.events) e where is_early"),
                 0);
        const QString spooled =
            post.database.text("select min(id::text) from signalbox.events where metadata ? 'spooled_at'");
        VERIFY_CONTAINS(outputOf(runCtl(post.database, {"show", spooled})), "spool");
    }

    void onlyWhatIsAuthenticIsSpooledAndWithoutItsCredentials() {
        Post post;
        post.start();
        post.server.cluster().stop();
        QCOMPARE(post.push(1, "wrong"), 401);
        QCOMPARE(httpPost(post.port, "/v1/sources/other", "{}").status, 503);
        QCOMPARE(post.postKeyless("{\"items\": [{\"n\": 2}, {\"n\": 3}]}"), 202);
        QCOMPARE(httpGet(post.port, "/healthz").status, 503);
        QCOMPARE(httpGet(post.port, "/healthz?for=sources").status, 200);
        const QString file = post.files().at(0);
        const QByteArray content = fileContent(file);
        QVERIFY(!content.contains("s3cret"));
        QCOMPARE(QFileInfo(file).permissions() & (QFile::ReadGroup | QFile::ReadOther), QFile::Permissions());

        post.server.start();
        QVERIFY(post.isDrained());
        // As after a kill between the commit and the removal of the file.
        post.worker.reset();
        writtenFile(file, content);
        post.start();
        QVERIFY(post.isDrained());
        QCOMPARE(post.numbers(), "2 3");
    }

    void whatCannotBeStoredHoldsUpNoOther() {
        Post post;
        post.start();
        Connection holder(post.database.url());
        holder.script("begin; select signalbox.emit_event('github.push', p_dedupe_key => '1')");
        QCOMPARE(post.push(1), 202);
        QCOMPARE(post.postKeyless("{\"items\": [") / 100, 2);
        QCOMPARE(post.push(2) / 100, 2);
        QVERIFY(eventually([&] { return post.numbers() == "2" && post.database.count("quarantine") == 1; }));
        holder.script("rollback");
        QVERIFY(post.isDrained());
        QCOMPARE(post.numbers(), "2 1");
    }

    void itFollowsItsDatabaseToAnotherAddressAndGoesToNoOther() {
        Post post;
        post.start();
        post.server.cluster().stop();
        QCOMPARE(post.push(1), 202);
        post.worker.reset();
        post.server.start();

        const TestDatabase stranger(post.server);
        applyText(stranger, spoolSources);
        post.start({}, stranger.url());
        QCOMPARE(post.push(2), 200);
        post.start({}, post.database.url() + "&host=" + post.server.cluster().socketFolder().string() + "/.");
        QVERIFY(post.isDrained());
        QCOMPARE(post.numbers(), "1");
        QCOMPARE(stranger.count("events"), 1);
    }

    void whenItIsFullHealthSaysAfterwardsWhatWasRefused_data() {
        QTest::addColumn<bool>("isTheDisk");
        QTest::addColumn<QString>("cause");
        QTest::newRow("its limit") << false << "its limit is 1 MiB";
        QTest::newRow("the disk") << true << "File too large";
    }
    void whenItIsFullHealthSaysAfterwardsWhatWasRefused() {
        QFETCH(bool, isTheDisk);
        QFETCH(QString, cause);
        Post post;
        // A write then fails half way, as it does on a full disk.
        const auto earlier = std::signal(SIGXFSZ, SIG_IGN);
        post.start(isTheDisk ? QStringList() : QStringList{"--spool-size", "1"});
        std::signal(SIGXFSZ, earlier);
        post.server.cluster().stop();
        QCOMPARE(post.push(1, "s3cret", 600'000), 202);
        const rlimit little{100'000, 100'000};
        QVERIFY(!isTheDisk || prlimit(static_cast<pid_t>(post.worker->id()), RLIMIT_FSIZE, &little, nullptr) == 0);
        for (const int number : {2, 3, 4})
            QCOMPARE(post.push(number, "s3cret", 600'000), 503);
        QCOMPARE(post.push(5), 202);
        QCOMPARE(post.files("*.part"), QStringList());

        post.worker.reset();
        post.server.start();
        post.start();
        QVERIFY(eventually([&] { return post.database.count("problems") > 0; }));
        QCOMPARE(post.numbers(), "1 5");
        const QString status = outputOf(runCtl(post.database, {"status"}));
        VERIFY_CONTAINS(status, QRegularExpression("3 deliveries were refused from github between 20.* and 20.* UTC"));
        VERIFY_CONTAINS(outputOf(runCtl(post.database, {"problems"})), cause);
        outputOf(runCtl(post.database, {"acknowledge", "--yes", "--note", "redelivered"}));
        QCOMPARE(post.database.text("select signalbox.verdict()"), "ok");
    }

    void aDamagedFileIsKeptAndReported() {
        Post post;
        post.start();
        post.server.cluster().stop();
        QCOMPARE(post.push(1), 202);
        const QString first = post.files().at(0);
        QCOMPARE(post.push(2), 202);
        writtenFile(first, fileContent(first).chopped(2));
        post.server.start();
        QVERIFY(eventually([&] { return post.database.count("problems where cause like '%damaged%'") == 1; }));
        QCOMPARE(post.numbers(), "2");
        QCOMPARE(post.files("*.damaged").size(), 1);
    }

    void aFrozenDatabaseIsNotWaitedFor() {
        Post post;
        post.start({}, post.database.url() + "&application_name=frozen");
        QCOMPARE(post.push(1), 200);
        const Result backends =
            post.database.query("select pid from pg_stat_activity where application_name = 'frozen'");
        const auto signalBackends = [&](int signal) {
            for (const Row backend : backends)
                kill(static_cast<pid_t>(backend[0].integer()), signal);
        };
        signalBackends(SIGSTOP);
        const int status = post.push(2);
        signalBackends(SIGCONT);
        QCOMPARE(status / 100, 2);
        QVERIFY(post.isDrained());
        QCOMPARE(post.numbers(), "1 2");
    }
};

SIGNALBOX_TEST(SpoolTest);
#include "spool_test.moc"
