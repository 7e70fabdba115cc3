#include "app/ctl/bulk.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/reconciling/reconciliation.h"

#include <fmt/format.h>

#include <iostream>

namespace signalbox::ctl {
namespace {

constexpr std::size_t linesShownPerGroup = 5;

struct ReconcileOptions : BulkOptions {
    LogSearch::Request request;
    std::vector<std::string> files;
    std::optional<std::string> missing;
};

/// As it goes, since a group may have 200,000 members.
void printGroupsAsJson(const Reconciliation& plan, const Report& report, bool isPreview) {
    Json lines = Json::object();
    for (const auto& [status, count] : plan.search().linesByStatus)
        lines.set(status.empty() ? "none" : status, count);
    const Json head{{"dry_run", isPreview},
                    {"usable", plan.isUsable()},
                    {"changed", report.changed},
                    {"passed_over", report.passedOver},
                    {"complete", !report.unfinished},
                    {"summary", report.summary},
                    {"remarks", toJson(report.remarks)},
                    {"lines_by_status", lines}};
    const std::string opening = head.dump();
    std::cout << opening.substr(0, opening.size() - 1);
    for (const auto& [group, members] : plan.groups()) {
        std::cout << ",\n" << Json(nameOf(group)).dump() << ": [";
        for (const Candidate* member : members) {
            const Json row{{"effect_key", member->effectKey},
                           {"delivery_id", member->deliveryId},
                           {"times", member->times},
                           {"detail", plan.detailOf(*member)}};
            std::cout << (member == members.front() ? "\n  " : ",\n  ") << row.dump();
        }
        std::cout << ']';
    }
    printResult("}");
}

void printGroups(const Reconciliation& plan) {
    printResult(printable("Lines that name a delivery: " + plan.search().linesInWords()));
    for (const auto& [group, members] : plan.groups()) {
        if (members.empty() && group != LogGroup::Found && group != LogGroup::Missing)
            continue;
        printResult(fmt::format("{:>10}  {}: {}", words::count(std::ssize(members)),
                                lowerCase(words::label(nameOf(group))), plan.meaningOf(group)));
        for (std::size_t index = 0; index < std::min(members.size(), linesShownPerGroup); ++index)
            printResult(printable(fmt::format("{:14}{}", "", plan.lineFor(*members[index]))));
    }
}

LogSearch::Request requestOf(Session& session, const ReconcileOptions& options) {
    options.confirmation.check();
    const FilterOptions& times = options.filters;
    if (times.since.has_value() != times.until.has_value() || (options.missing && !times.since))
        throw UsageError(std::string(options.missing ? "--missing needs" : "give") +
                         " both --since and --until: the time that the log covers");
    LogSearch::Request request = options.request;
    for (const std::string& file : options.files)
        request.logs.push_back({file});
    if (const auto [since, until] = session.read([&](Reader& reader) { return times.resolveTimes(reader); }); since)
        request.period = LogPeriod{*since, *until};
    return request;
}

int reconcile(Session& session, const ReconcileOptions& options) {
    const LogSearch::Request request = requestOf(session, options);
    LongWork work;
    const auto search = LogSearch::run(session.reader(), request, work);
    work.clearLine();
    if (!search)
        throw Error("stopped while reading the log. Nothing was changed");

    const Reconciliation plan(search, request.period,
                              options.missing ? std::optional(enumNamed<Resolution>(*options.missing)) : std::nullopt);
    Report report = plan.preview();
    const bool acts = options.confirmation.yes && plan.size() > 0;
    if (acts) {
        const std::vector<std::string> warnings = report.remarks;
        report = plan.carryOut(session.actor(), options.confirmation.note, work);
        report.remarks.insert(report.remarks.begin(), warnings.begin(), warnings.end());
        work.clearLine();
    }
    if (options.confirmation.json) {
        printGroupsAsJson(plan, report, !options.confirmation.yes);
    } else {
        printResult(printable(report.summary));
        if (plan.isUsable())
            printGroups(plan);
        for (const std::string& remark : report.remarks)
            printResult(printable(remark));
        if (!acts && plan.size() > 0)
            printNotice(
                std::string(
                    search->linesByStatus.contains("") && !request.only
                        ? "A line without a status counts as an arrival: read the lines, and narrow them with --only.\n"
                        : "") +
                "Nothing was changed. To do it, add --yes --note TEXT.");
        if (const auto seen = search->periodCovered(); seen && !options.missing && plan.unarrived() > 0)
            printNotice("To send the missing and failed ones again, add --missing resend and the time that the log "
                        "covers:\n  --since " +
                        formatTimestamp(seen->since) + " --until " + formatTimestamp(seen->until));
    }
    return plan.isUsable() && !report.unfinished ? 0 : 1;
}

} // namespace

void declareReconcile(const Command& program) {
    const Command command =
        program.add("reconcile", "Settle a channel's ambiguous effects by its receiver's log",
                    {"reconcile billing-hook access.log access.log.1.gz",
                     "reconcile billing-hook imported.csv --by invoiceId --since 3h --until 1h --missing resend"});
    const auto options = std::make_shared<ReconcileOptions>();
    command.take({.name = "CHANNEL", .help = "Whose deliveries to look for", .required = true},
                 options->request.channel);
    command.take({.name = "FILE", .help = "Any text, also gzipped; - is standard input", .required = true},
                 options->files);
    command.take({"--only", "Only a line that contains this text shows an arrival", "TEXT"}, options->request.only);
    command.take({"--by", "Look for the payload's value at this path, as a whole word, in place of the ids", "PATH"},
                 options->request.by);
    command.take({"--since", "The log covers the time from this instant, date or age", "TIME"}, options->filters.since);
    command.take({"--until", "…up to this one", "TIME"}, options->filters.until);
    command.take({.name = "--missing",
                  .help = "What becomes of those that were sent in that time and are not in the log, or only as failed",
                  .choices = {"resend", "discard"}},
                 options->missing);
    options->confirmation.declare(command);
    command.runs(options, reconcile);
}

} // namespace signalbox::ctl
