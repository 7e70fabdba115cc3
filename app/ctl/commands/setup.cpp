#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/database/migrations.h"
#include "signalbox/definitions/definitions.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

struct ApplyCommandOptions {
    std::string file;
    bool dryRun = false;
};

int migrateSchema(Session& session) {
    const MigrationReport report = migrate(session.anyDatabase());
    printResult(!report.changed           ? fmt::format("the schema is up to date, at version {}", report.toVersion)
                : report.fromVersion == 0 ? fmt::format("created the schema, at version {}", report.toVersion)
                : report.fromVersion == report.toVersion
                    ? fmt::format("reloaded the functions and views of version {}", report.toVersion)
                    : fmt::format("migrated from version {} to {}", report.fromVersion, report.toVersion));
    return 0;
}

int applyFile(Session& session, const ApplyCommandOptions& options) {
    const auto file = DefinitionsFile::read(options.file == "-" ? "/dev/stdin" : options.file);
    const ApplyReport report =
        applyDefinitions(session.database(), file, {.dryRun = options.dryRun, .by = session.actor().name()});
    for (const std::string& warning : report.warnings)
        printNotice("warning: " + printable(warning));
    for (const DefinitionChange& change : report.changes)
        printResult(printable(change.line()));
    const std::size_t count = report.changes.size();
    printResult(count == 0 ? "no changes"
                           : fmt::format("{} change{} {}", count, count == 1 ? "" : "s",
                                         options.dryRun ? "would be applied (dry run)" : "applied"));
    return 0;
}

} // namespace

void declareSetup(const Command& program) {
    program
        .add("migrate", "Create the schema, or bring it up to date", {"migrate --database postgresql://owner@db/app"})
        .runs(migrateSchema);

    const Command apply = program.add("apply", "Make the definitions those of a YAML file, and show what changes",
                                      {"apply orders.yaml --dry-run", "apply orders.yaml"});
    const auto options = std::make_shared<ApplyCommandOptions>();
    apply.take({.name = "FILE", .help = "The definitions file", .required = true}, options->file);
    apply.take({"--dry-run", "Show the changes and make none"}, options->dryRun);
    apply.runs(options, applyFile);
}

} // namespace signalbox::ctl
