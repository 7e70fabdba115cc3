#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/database/migrations.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

int migrateSchema(Session& session) {
    const MigrationReport report = migrate(session.anyDatabase());
    printResult(!report.changed           ? fmt::format("the schema is up to date, at version {}", report.toVersion)
                : report.fromVersion == 0 ? fmt::format("created the schema, at version {}", report.toVersion)
                : report.fromVersion == report.toVersion
                    ? fmt::format("reloaded the functions and views of version {}", report.toVersion)
                    : fmt::format("migrated from version {} to {}", report.fromVersion, report.toVersion));
    return 0;
}

} // namespace

void declareMigrate(const Command& program) {
    program
        .add("migrate", "Create the schema, or bring it up to date", {"migrate --database postgresql://owner@db/app"})
        .runs(migrateSchema);
}

} // namespace signalbox::ctl
