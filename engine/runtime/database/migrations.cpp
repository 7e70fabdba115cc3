#include "signalbox/database/migrations.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/hashes.h"
#include "signalbox/database/sql_files.h"

#include <fmt/format.h>

#include <array>

namespace signalbox {
namespace {

constexpr std::string_view migrationsFolder = "migrations/";

std::vector<SqlFile> filesUnder(std::initializer_list<std::string_view> folders) {
    std::vector<SqlFile> found;
    for (const auto folder : folders) {
        for (const SqlFile& file : sqlFiles()) {
            if (file.path.starts_with(folder))
                found.push_back(file);
        }
    }
    return found;
}

int versionOf(const SqlFile& migration) {
    return std::stoi(std::string(migration.path.substr(migrationsFolder.size(), 4)));
}

std::string checksumOf(const std::vector<SqlFile>& files) {
    std::string all;
    for (const SqlFile& file : files)
        all += file.text;
    return toHex(sha256(all));
}

void runSqlFile(Connection& connection, const SqlFile& file) {
    try {
        connection.script(file.text);
    } catch (const DatabaseError& error) {
        throw DatabaseError(fmt::format("sql/{}: {}", file.path, error.what()), error.sqlState());
    }
}

void refuseNewerSchema(int version) {
    if (version > latestSchemaVersion())
        throw SchemaMismatch(fmt::format("the database has schema version {}, which is newer than this program's {}: "
                                         "upgrade Signalbox",
                                         version, latestSchemaVersion()));
}

} // namespace

int latestSchemaVersion() {
    return versionOf(filesUnder({migrationsFolder}).back());
}

MigrationReport migrate(const Database& database) {
    const auto connection = database.connection();
    Transaction transaction(*connection);
    runSqlFile(*connection, {"setup/begin.sql", sqlFile("setup/begin.sql")});

    const Result last = connection->query("select version, code_checksum from signalbox.migrations order by 1 desc");
    MigrationReport report{last.empty() ? 0 : static_cast<int>(last.value().integer()), latestSchemaVersion()};
    refuseNewerSchema(report.fromVersion);

    // Views may use functions, and reports may use views.
    const auto code = filesUnder({"functions/", "views/", "reports/", "setup/finish.sql"});
    const std::string checksum = checksumOf(code);
    report.changed = report.fromVersion < report.toVersion || last[0][1].view() != checksum;
    if (!report.changed)
        return report;

    if (report.fromVersion < report.toVersion)
        runSqlFile(*connection, {"setup/stand_aside.sql", sqlFile("setup/stand_aside.sql")});
    for (const SqlFile& migration : filesUnder({migrationsFolder})) {
        if (versionOf(migration) <= report.fromVersion)
            continue;
        runSqlFile(*connection, migration);
        connection->query("insert into signalbox.migrations (version) values ($1)", versionOf(migration));
    }
    for (const SqlFile& file : code)
        runSqlFile(*connection, file);
    connection->query("update signalbox.migrations set code_checksum = $1 where version = $2", checksum,
                      report.toVersion);
    transaction.commit();
    return report;
}

void requireCurrentSchema(const Database& database) {
    const auto version = static_cast<int>(database.query("select signalbox.schema_version()").value().integer());
    refuseNewerSchema(version);
    if (version < latestSchemaVersion())
        throw SchemaMismatch(fmt::format("the database has schema version {} and this program needs {}: "
                                         "run `signalboxctl migrate`",
                                         version, latestSchemaVersion()));
}

} // namespace signalbox
