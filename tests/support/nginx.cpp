#include "tests/support/nginx.h"

#include "tests/support/receiver.h"

namespace signalbox::test {

Nginx::Nginx(const QString& locations, const QString& more) : m_port(unusedPort()) {
    QString folders;
    for (const char* use : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
        folders += QString("%1_temp_path %1;\n").arg(use);
    const QString configuration = "daemon off; master_process off; pid nginx.pid; events {}\n"
                                  "error_log stderr notice; error_log error.log;\nhttp {\naccess_log off;\n" +
                                  folders + more + "\nserver {\nlisten 127.0.0.1:" + QString::number(m_port) + ";\n" +
                                  locations + "\n}}\n";
    m_program =
        std::make_unique<Program>("nginx", QStringList{"-p", m_folder.path(), "-e", "stderr", "-c",
                                                       writtenFile(path("nginx.conf"), configuration.toUtf8())});
    m_program->awaitLog("getrlimit");
}

} // namespace signalbox::test
