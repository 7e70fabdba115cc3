#include "tests/support/pgbouncer.h"

#include <QFile>
#include <QFileInfo>
#include <sys/stat.h>
#include <unistd.h>

namespace signalbox::test {

PgBouncer::PgBouncer(TestServer& server, Connections connections) {
    const bool wipes = connections == Connections::Wiped;
    // It runs as the server's account, which reaches the server's socket only from inside that folder.
    const QString settings = QString("[databases]\n* = host=/proc/self/cwd port=5432 user=signalbox\n"
                                     "[pgbouncer]\nunix_socket_dir = %1\nlisten_port = 6432\nauth_type = any\n"
                                     "pool_mode = transaction\ndefault_pool_size = %2\nmax_client_conn = 200\n"
                                     "server_round_robin = 1\nserver_reset_query_always = %3\nserver_login_retry = 1\n"
                                     "log_connections = 0\nlog_disconnections = 0\n")
                                 .arg(m_folder.path(), wipes ? "6" : "1", wipes ? "1" : "0");
    const QString settingsFile = writtenFile(m_folder.filePath("pgbouncer.ini"), settings.toUtf8());
    const auto sockets = server.cluster().socketFolder();
    struct stat status {};
    if (stat(sockets.c_str(), &status) != 0 || chown(qPrintable(m_folder.path()), status.st_uid, status.st_gid) != 0 ||
        chown(qPrintable(settingsFile), status.st_uid, status.st_gid) != 0)
        throw std::runtime_error("cannot hand PgBouncer its folder");

    const QString folder = QString::fromStdString(sockets);
    m_program = std::make_unique<Program>(QFile::exists("/usr/sbin/pgbouncer") ? "/usr/sbin/pgbouncer" : "pgbouncer",
                                          QStringList{settingsFile},
                                          ProgramOptions{.folder = folder, .account = QFileInfo(folder).owner()});
    m_program->awaitLog("process up");
}

std::string PgBouncer::url(const std::string& database) const {
    return "host=" + m_folder.path().toStdString() + " port=6432 user=signalbox dbname=" + database;
}

} // namespace signalbox::test
