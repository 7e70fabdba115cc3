#include "app/ctl/change_output.h"

#include "app/ctl/output.h"
#include "signalbox/core/reflection.h"
#include "signalbox/definitions/changes.h"

#include <fmt/format.h>

namespace signalbox::ctl {

using Action = DefinitionChange::Action;

void printChanges(const std::vector<DefinitionChange>& changes, bool withAddedValues) {
    for (const DefinitionChange& change : changes) {
        printResult(printable(change.line()));
        if (change.action == Action::Add && !withAddedValues)
            continue;
        for (const std::string& line : valueLines(change))
            printResult(printable("    " + line));
    }
}

Json changesAsJson(const std::vector<DefinitionChange>& changes) {
    constexpr std::array actions{"add", "change", "rename", "remove"};
    Json all = Json::array();
    for (const DefinitionChange& change : changes)
        all.push({{"action", actions.at(static_cast<std::size_t>(change.action))},
                  {"kind", change.kind},
                  {"name", change.name},
                  {"before", change.before},
                  {"after", change.after}});
    return all;
}

void printApplied(const ApplyReport& report, bool dryRun, bool asJson, const Json& moreJson) {
    for (const std::string& warning : report.warnings)
        printNotice("warning: " + printable(warning));
    if (asJson) {
        Json all{{"applied", !dryRun},
                 {"based_on", report.basedOnRevision},
                 {"changes", changesAsJson(report.changes)},
                 {"warnings", toJson(report.warnings)}};
        for (const auto& [key, value] : moreJson.members())
            all.set(key, value);
        return printResult(all.dump(2));
    }
    printChanges(report.changes, dryRun);
    const std::size_t count = report.changes.size();
    const bool removes = count > 0 && report.changes.front().action == Action::Remove;
    printResult(count == 0 ? "no changes"
                           : fmt::format("{} change{} {}{}", count, count == 1 ? "" : "s",
                                         dryRun ? "would be applied (dry run)" : "applied",
                                         removes ? ": " + countChanges(report.changes) : ""));
}

} // namespace signalbox::ctl
