#include "tests/support/test_main.h"
#include "tests/system/shell.h"

#include <QTest>
#include <QUrlQuery>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

using namespace signalbox;
using namespace signalbox::test;

/// Under root each test runs twice: as root and as an ordinary account.
class PrivateDatabaseTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_ctl;
    ProgramOptions m_user;

    QString dataHome() const { return m_user.environment["XDG_DATA_HOME"]; }
    QString ctl(const QStringList& arguments) const { return outputOf(runProgram(m_ctl, arguments, m_user)); }
    QString eventCount() const { return ctl({"psql", "-XAtc", "select count(*) from signalbox.events"}); }
    QString lockFile() const { return dataHome() + "/signalbox/server/data/postmaster.pid"; }
    pid_t serverProcess() const { return fileContent(lockFile()).split('\n')[0].toInt(); }

    std::unique_ptr<Program> startWorker() const {
        auto worker = std::make_unique<Program>(m_ctl, QStringList("worker"), m_user);
        worker->awaitLog("worker .* started");
        return worker;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("account");
        QTest::newRow("this user") << QString();
        if (geteuid() == 0)
            QTest::newRow("ordinary user") << "nobody";
    }

    void init() {
        QFETCH_GLOBAL(QString, account);
        m_folder.emplace();
        // The build folder may be closed to the other account.
        m_ctl = m_folder->filePath("signalboxctl");
        QVERIFY(QFile::copy(ctlPath, m_ctl));
        QCOMPARE(chmod(qPrintable(m_folder->path()), 0755), 0);
        if (!account.isEmpty())
            QCOMPARE(chown(qPrintable(m_folder->path()), getpwnam(qPrintable(account))->pw_uid, -1), 0);
        m_user = {{{"XDG_DATA_HOME", m_folder->filePath("data")}, {"HOME", m_folder->path()}}, "/", account};
    }

    void cleanup() {
        if (QFile::exists(lockFile()))
            Cluster((dataHome() + "/signalbox").toStdString()).stop("immediate");
    }

    void copiesShareItAndTheLastOneStopsIt() {
        Program first(m_ctl, {"emit", "a", "--dedupe-key", "k"}, m_user);
        Program second(m_ctl, {"emit", "a", "--dedupe-key", "k"}, m_user);
        QCOMPARE(outputOf(first.finish()), outputOf(second.finish()));
        QVERIFY(!QFile::exists(lockFile()));

        const auto worker = startWorker();
        const pid_t server = serverProcess();
        QCOMPARE(ctl({"psql", "-XAt", "-c", "show fsync", "-c", "show listen_addresses"}), "on");
        QCOMPARE(serverProcess(), server);
        worker->sendSignal(SIGTERM);
        QCOMPARE(worker->finish().status, 0);
        QVERIFY(!QFile::exists(lockFile()));
    }

    void itSurvivesAKilledProgramAndAKilledServer() {
        auto worker = startWorker();
        ctl({"emit", "a"});
        worker.reset();
        QCOMPARE(eventCount(), "1");
        QVERIFY(!QFile::exists(lockFile()));

        worker = startWorker();
        ctl({"emit", "a"});
        worker.reset();
        QCOMPARE(kill(serverProcess(), SIGKILL), 0);
        QVERIFY(QFile::exists(lockFile()));
        QCOMPARE(eventCount(), "2");

        // After a reboot the number in the lock files is some other process's.
        ctl({"url"});
        const QByteArray stale = fileContent(lockFile());
        ctl({"status"});
        const Program other("sleep", {"600"}, {.account = QFileInfo(dataHome() + "/signalbox/server").owner()});
        for (const QString& file : {lockFile(), dataHome() + "/signalbox/server/.s.PGSQL.5432.lock"}) {
            writtenFile(file, QByteArray::number(other.id()) + stale.mid(stale.indexOf('\n')));
            QCOMPARE(chown(qPrintable(file), QFileInfo(dataHome() + "/signalbox/server").ownerId(), -1), 0);
        }
        QCOMPARE(eventCount(), "2");
    }

    void inAnyFolderOnlyItsUserCanReachIt() {
        m_user.environment["XDG_DATA_HOME"] = m_folder->filePath("it's \"mine\", é $HOME `x` \\ " + QString(120, 'x'));
        const QString url = ctl({"url"});
        const QString psql = QString::fromStdString(TestServer::shared().cluster().programs() / "psql");
        const QStringList emitFromPsql{url, "-Xc", "select signalbox.emit_event('a')"};
        outputOf(runProgram(psql, emitFromPsql, m_user));
        QCOMPARE(QUrl(url, QUrl::StrictMode).scheme(), "postgresql");
        const QString socketFolder = QUrlQuery(QUrl(url)).queryItemValue("host", QUrl::FullyDecoded);
        QVERIFY(QFileInfo(socketFolder).isDir());
        QCOMPARE(QFileInfo(socketFolder).permissions() & 0x0077, QFile::Permissions());
        if (geteuid() == 0)
            VERIFY_CONTAINS(runProgram(psql, emitFromPsql, {.folder = "/", .account = "daemon"}).errors,
                            "Permission denied");

        {
            Connection usersOwn(url.toStdString() + "&application_name=shop");
            usersOwn.script("select");
            QCOMPARE(eventCount(), "1");
            QVERIFY(QFile::exists(lockFile()));
        }
        ctl({"status"});
        QVERIFY(!QFile::exists(lockFile()));
    }
};

SIGNALBOX_TEST(PrivateDatabaseTest);
#include "private_database_test.moc"
