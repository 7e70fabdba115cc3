#include "tests/support/dump.h"

#include "signalbox/core/errors.h"
#include "tests/support/test_server.h"

#include <QProcess>

namespace signalbox::test {

QString tablesWith(const Database& database, const QString& text) {
    QProcess dump;
    dump.start(QString::fromStdString(TestServer::shared().cluster().programs() / "pg_dump"),
               {"--data-only", QString::fromStdString(database.url())});
    if (!dump.waitForFinished(60'000) || dump.exitCode() != 0)
        throw Error("pg_dump failed: " + dump.readAllStandardError().toStdString());
    QStringList tables;
    for (const QString& table : QString(dump.readAllStandardOutput()).split("\nCOPY signalbox.")) {
        if (table.contains(text, Qt::CaseInsensitive) || table.contains(text.toUtf8().toHex()))
            tables.append(table.section(' ', 0, 0));
    }
    return tables.join(' ');
}

} // namespace signalbox::test
