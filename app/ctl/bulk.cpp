#include "app/ctl/bulk.h"

#include "app/ctl/output.h"
#include "signalbox/oversight/queries/words.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

Json reportAsJson(const Report& report, std::int64_t matched, bool isPreview) {
    Json groups = Json::array();
    for (const Report::Line& line : report.lines) {
        Json group = line.key;
        group.set("count", line.count);
        group.set("what", line.text);
        groups.push(std::move(group));
    }
    return {{"dry_run", isPreview},
            {"matched", matched},
            {"changed", report.changed},
            {"passed_over", report.passedOver},
            {"complete", !report.unfinished},
            {"summary", report.summary},
            {"groups", groups},
            {"remarks", toJson(report.remarks)}};
}

} // namespace

void Confirmation::declare(const Command& command) {
    command.take({"--yes", "Do it. Without this it only shows what it would do"}, yes);
    command.take(
        {.name = "--note", .help = "Why, for the audit log; --yes needs it", .value = "TEXT", .mayBeEmpty = true},
        note);
    command.take({"--json", "Print the report as JSON"}, json);
}

void Confirmation::check() const {
    if (yes && note.find_first_not_of(" \t\n") == std::string::npos)
        throw UsageError("--yes needs --note, which says why");
}

int conclude(Session& session, const BulkAction& action, const std::optional<Targets>& targets,
             const Confirmation& confirmation, LongWork& work) {
    const std::int64_t matched = targets ? targets->size() : 0;
    Report report{.summary = "Stopped while looking for the rows. Nothing was changed.", .unfinished = true};
    if (targets && confirmation.yes && matched > 0) {
        report = action.run(session.actor(), *targets, confirmation.note, work);
    } else if (targets) {
        report = action.previewOf(session.actor(), *targets, work);
        if (matched > 0)
            report.summary = action.titleFor(matched) + '?' + (report.summary.empty() ? "" : ' ' + report.summary);
    }
    work.clearLine();

    if (confirmation.json) {
        printResult(reportAsJson(report, matched, !confirmation.yes).dump(2));
    } else {
        printResult(printable(report.summary));
        for (const Report::Line& line : report.lines)
            printResult(printable(fmt::format("{:>10}  {}", words::count(line.count), line.text)));
        for (const std::string& remark : report.remarks)
            printResult(printable(remark));
        if (!confirmation.yes && matched > 0)
            printNotice(action.consequence + "\nNothing was changed. To do it, add --yes --note TEXT.");
    }
    return report.unfinished ? 1 : 0;
}

} // namespace signalbox::ctl
