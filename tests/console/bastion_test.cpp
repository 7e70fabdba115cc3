#include "tests/console/console_driver.h"
#include "tests/support/program.h"
#include "tests/support/receiver.h"

#include <QtWidgets>

#include <pwd.h>
#include <unistd.h>

#include <csignal>

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::test;

namespace {

/// A real sshd on loopback, and a user's ssh set-up in which it is the host "jump".
class Bastion {
public:
    Bastion() : m_port(QString::number(unusedPort())), m_path(qgetenv("PATH")) {
        for (const char* key : {"host", "other", "user"})
            runProgram("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", file(key)});
        // As root, sshd would want a folder in /run and an account of its own.
        const passwd* account = getuid() == 0 ? getpwnam("postgres") : getpwuid(getuid());
        m_options.account = account->pw_name;
        QFile::setPermissions(m_folder.path(), QFile::Permissions(0x7555));
        if (chown(qPrintable(file("host")), account->pw_uid, account->pw_gid) != 0)
            throw Error("cannot hand the host key to sshd");
        QFile::copy(QStandardPaths::findExecutable("sshd"), file("sshd"));
        writtenFile(file("config"),
                    QString("Host jump\nHostName 127.0.0.1\nPort %1\nUser %2\nIdentityFile %3\nIdentityAgent none\n"
                            "UserKnownHostsFile %4\nStrictHostKeyChecking accept-new\n")
                        .arg(m_port, account->pw_name, file("user"), file("known_hosts"))
                        .toUtf8());
        // ssh finds its configuration by the account's home folder, whatever HOME says.
        writtenFile(file("ssh"), QString("#!/bin/sh\necho $$ >>%1\nexec %2 -F %3 \"$@\"\n")
                                     .arg(file("started"), QStandardPaths::findExecutable("ssh"), file("config"))
                                     .toUtf8());
        QFile::setPermissions(file("ssh"), QFile::Permissions(0x7555));
        qputenv("PATH", m_folder.path().toUtf8() + ':' + m_path);
        m_sshd = std::make_unique<Program>(file("sshd"),
                                           QStringList{"-D", "-e", "-f", "/dev/null", "-p", m_port, "-h", file("host"),
                                                       "-oListenAddress=127.0.0.1", "-oPidFile=none",
                                                       "-oStrictModes=no", "-oAuthorizedKeysFile=" + file("user.pub")},
                                           m_options);
        m_sshd->awaitLog("Server listening");
    }
    ~Bastion() { qputenv("PATH", m_path); }

    QString file(const QString& name) const { return m_folder.filePath(name); }
    void trust(const QString& key) const {
        writtenFile(file("known_hosts"), "[127.0.0.1]:" + m_port.toUtf8() + ' ' + fileContent(file(key + ".pub")));
    }
    /// The processes that the console has started.
    QList<int> clients() const {
        QList<int> ids;
        for (const QByteArray& line : fileContent(file("started")).trimmed().split('\n'))
            ids.append(line.toInt());
        return ids;
    }

private:
    QTemporaryDir m_folder;
    QString m_port;
    QByteArray m_path;
    ProgramOptions m_options;
    std::unique_ptr<Program> m_sshd;
};

bool hasEnded(int process) {
    QFile state(QString("/proc/%1/stat").arg(process));
    return !state.open(QIODevice::ReadOnly) || state.readAll().contains(") Z ");
}

} // namespace

class ConsoleBastionTest : public QObject {
    Q_OBJECT

    QString m_port = QString::number(unusedPort());
    TestServer m_server{{"listen_addresses=127.0.0.1", "port=" + m_port.toStdString()}};

    QString urlOf(const TestDatabase& database) const {
        return "host=localhost user=ana port=" + m_port + " dbname=" + toQString(database.name());
    }

private Q_SLOTS:
    void initTestCase() {
        // The cluster's own URL has the usual port, after which the socket is named.
        std::filesystem::create_symlink(".s.PGSQL." + m_port.toStdString(),
                                        m_server.cluster().socketFolder() / ".s.PGSQL.5432");
        const TestDatabase database(m_server);
        database.query("create role ana login password 'secret' in role signalbox_operator");
        const QString rules = toQString((m_server.cluster().dataFolder() / "pg_hba.conf").string());
        writtenFile(rules, "host all ana 127.0.0.1/32 scram-sha-256\n" + fileContent(rules));
        database.query("select pg_reload_conf()");
    }

    void onlyAKnownKeyIsAcceptedAndADroppedTunnelComesBack() {
        const TestDatabase database(m_server);
        emitPayments(database, 1, 2);
        const Bastion bastion;
        qputenv("PGPASSFILE",
                writtenFile(bastion.file("pgpass"), "localhost:" + m_port.toUtf8() + ":*:ana:secret\n").toUtf8());
        QFile::setPermissions(bastion.file("pgpass"), QFile::ReadOwner);
        {
            const TestDatabase other;
            Console console(other);
            console.chooseFromMenu("profile", "Connect to a database…");
            console.type("Connection", urlOf(database));
            console.type("SSH bastion", "-oProxyCommand=x");
            console.click("Save and connect");
            console.expect("The bastion is one word");
            console.type("SSH bastion", "jump");
            console.click("Save and connect");
            console.expect("The host key of jump is not known");
            QVERIFY(!QFile::exists(bastion.file("known_hosts")));
            bastion.trust("other");
            console.click("Try again");
            console.expect("The host key of jump has changed");
            bastion.trust("host");
            console.click("Try again");
            console.goTo("Events");
            console.expectRows("Events", 2);
            QCOMPARE(bastion.clients().size(), 3);

            kill(bastion.clients().last(), SIGKILL);
            console.expect("The connection is lost");
            emitPayments(database, 3, 3);
            console.expectRows("Events", 3);
        }
        QVERIFY(eventually([&] { return std::ranges::all_of(bastion.clients(), hasEnded); }));
    }

    void noTunnelOutlivesAConsoleThatIsKilled() {
        const TestDatabase database(m_server);
        const TestDatabase other;
        const Bastion bastion;
        bastion.trust("host");
        qputenv("PGPASSFILE", writtenFile(bastion.file("pgpass"), "*:*:*:ana:secret\n").toUtf8());
        QFile::setPermissions(bastion.file("pgpass"), QFile::ReadOwner);
        QSettings(bastion.file("signalbox/signalbox.conf"), QSettings::IniFormat)
            .setValue("profiles", QVariantMap{{"far", QVariantMap{{"url", urlOf(database)}, {"bastion", "jump"}}}});
        const Program console(SIGNALBOX_BIN_DIR "/signalbox", {"--database", toQString(other.url())},
                              {{{"XDG_CONFIG_HOME", bastion.file("")}, {"QT_QPA_PLATFORM", "offscreen"}}});
        QVERIFY(eventually([&] {
            return database.number(
                       "select count(*) from pg_stat_activity where usename = 'ana' and datname = current_database()") >
                   0;
        }));
        console.sendSignal(SIGKILL);
        QVERIFY(eventually([&] { return hasEnded(bastion.clients().at(0)); }));
    }
};

SIGNALBOX_TEST(ConsoleBastionTest);
#include "bastion_test.moc"
