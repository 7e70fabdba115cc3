#include "signalbox/definitions/revisions.h"

#include "app/ctl/change_output.h"
#include "app/ctl/command.h"
#include "app/ctl/long_work.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/actions/taken_back.h"
#include "signalbox/oversight/review/asyncapi.h"
#include "signalbox/oversight/traces/change_traces.h"

#include <fmt/format.h>

#include <limits>

namespace signalbox::ctl {
namespace {

struct RevisionOptions {
    /// 0 for none.
    int revision = 0;
    int limit = 20;
    std::string note;
    std::string as;
    bool dryRun = false;
    bool move = false;
    bool json = false;
};

int printHistory(Session& session, const RevisionOptions& options) {
    ListQuery<RevisionFilter> query;
    if (options.revision > 0)
        query.filter.revision = options.revision;
    const auto revisions = session.read([&](Reader& reader) {
        std::vector<std::pair<AppliedRow, std::vector<DefinitionChange>>> all;
        for (const AppliedRow& row : query.read(reader, {.limit = options.limit}).rows)
            all.emplace_back(row, changesOf(reader, row));
        return all;
    });
    if (revisions.empty() && options.revision > 0)
        throw NotFound(fmt::format("there is no revision {}", options.revision));
    Json all = Json::array();
    for (const auto& [row, changes] : revisions) {
        if (options.json) {
            Json json = rowAsJson(row);
            json.set("revision", row.id);
            json.erase("id");
            json.set("changes", changesAsJson(changes));
            all.push(std::move(json));
            continue;
        }
        printResult(
            printable(fmt::format("revision {}  {}Z  {}  {}{}", row.id, formatTimestamp(row.appliedAt).substr(0, 19),
                                  row.appliedBy, row.origin, row.note.empty() ? "" : ": " + row.note)));
        printChanges(changes, options.revision > 0);
        printResult("");
    }
    if (options.json)
        printResult(all.dump(2));
    else if (revisions.empty())
        printNotice("none");
    return 0;
}

int printRevision(Session& session, const RevisionOptions& options) {
    if (options.as == "asyncapi") {
        if (options.revision > 0)
            throw UsageError("--as asyncapi describes the present definitions, so it takes no --revision");
        printResult(asyncApiOf(session.database()).dump(2));
        return 0;
    }
    std::string yaml =
        exportedRevision(session.database(), options.revision > 0 ? std::optional(options.revision) : std::nullopt)
            .bytes;
    yaml.pop_back();
    printResult(yaml);
    return 0;
}

int rollBack(Session& session, const RevisionOptions& options) {
    const Database& database = session.database();
    const ApplyOptions chosen{.dryRun = options.dryRun, .by = session.actor().name(), .note = options.note};
    const DefinitionsFiles files{rollbackFile(database, options.revision)};
    const TakenBack takenBack(database, files);
    const ApplyReport report = applyFiles(database, files, chosen);
    std::optional<Report> moved;
    if (options.move && !options.dryRun && takenBack.count() > 0) {
        LongWork work;
        moved = takenBack.move(session.actor(), options.note, work);
    }
    printApplied(report, options.dryRun, options.json,
                 {{"live_on_taken_back", takenBack.count()}, {"moved", moved ? moved->changed : 0}});
    if (options.json)
        return 0;
    for (const std::string& line : takenBack.lines())
        printResult(printable(line));
    if (moved)
        printResult(moved->summary);
    else if (takenBack.count() > 0 && !options.move)
        printNotice(options.dryRun
                        ? "They would stay on it. To move them, add --move."
                        : "They stay on it. To move them, run: signalboxctl move --task NAME --yes --note TEXT");
    return 0;
}

} // namespace

void declareRevisions(const Command& program) {
    constexpr int most = std::numeric_limits<int>::max();
    const auto options = std::make_shared<RevisionOptions>();
    const Command history =
        program.add("history", "Show who changed the definitions, when and how", {"history", "history 12"});
    history.take({.name = "N", .help = "Only this revision, with the values of what it added", .most = most},
                 options->revision);
    history.take({.name = "--limit", .help = "At most this many (default: 20)", .most = 1000}, options->limit);
    history.take({"--json", "Print it as JSON"}, options->json);
    history.runs(options, printHistory);

    const Command exported =
        program.add("export", "Print the definitions as a file",
                    {"export > signalbox.yaml", "export --revision 12", "export --as asyncapi > asyncapi.json"});
    exported.take({.name = "--as",
                   .help = "yaml, which is the default, or asyncapi for a description of the events and webhooks",
                   .value = "FORM",
                   .choices = {"yaml", "asyncapi"}},
                  options->as);
    exported.take({.name = "--revision", .help = "An earlier one", .value = "N", .most = most}, options->revision);
    exported.runs(options, printRevision);

    const Command rollback = program.add("rollback", "Make the definitions those of an earlier revision",
                                         {"rollback 12 --dry-run", "rollback 12 --note 'Too loud'"});
    rollback.take({.name = "N", .help = "The revision", .required = true, .most = most}, options->revision);
    rollback.take({"--dry-run", "Show the changes and make none"}, options->dryRun);
    rollback.take({"--move", "Move the live executions of the versions that it takes back"}, options->move);
    rollback.take({"--note", "For the history and the audit log"}, options->note);
    rollback.take({"--json", "Print the result as JSON"}, options->json);
    rollback.runs(options, rollBack);
}

} // namespace signalbox::ctl
