#include "app/ctl/change_output.h"
#include "app/ctl/filter_options.h"
#include "app/ctl/long_work.h"
#include "app/ctl/output.h"
#include "app/ctl/trace_output.h"
#include "signalbox/definitions/revisions.h"
#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/review/file_schema.h"
#include "signalbox/oversight/review/proposal.h"
#include "signalbox/oversight/traces/change_traces.h"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

namespace signalbox::ctl {
namespace {

struct DefinitionsOptions {
    std::vector<std::string> paths;
    std::optional<std::string> basedOn;
    std::string since = "24h";
    std::string note;
    std::string event;
    bool dryRun = false;
    bool yes = false;
    bool strict = false;
    bool scenario = false;
    bool json = false;
};

int validateFiles(Session& /*session*/, const DefinitionsOptions& options) {
    const DefinitionsFiles files = readDefinitionsFiles(options.paths);
    const std::vector<Diagnostic> found = CheckedDefinitions(files).diagnostics();
    Json all = Json::array();
    for (const Diagnostic& each : found) {
        const char* severity = each.isWarning ? "warning" : "error";
        all.push({{"file", each.file},
                  {"line", each.line},
                  {"column", each.column},
                  {"severity", severity},
                  {"message", each.text()}});
        if (!options.json)
            printResult(
                printable(fmt::format("{}:{}:{}: {}: {}", each.file, each.line, each.column, severity, each.text())));
    }
    const std::int64_t warnings = std::ranges::count(found, true, &Diagnostic::isWarning);
    const std::int64_t mistakes = std::ssize(found) - warnings;
    printEither(options.json, all,
                fmt::format("{}: {}, {}", words::count(std::ssize(files), "file"), words::count(mistakes, "mistake"),
                            words::count(warnings, "warning")));
    return mistakes > 0 || (options.strict && warnings > 0) ? 1 : 0;
}

/// A role that only reads cannot try the change out, and so gets what can be told without that.
ApplyReport previewOf(const Database& database, const DefinitionsFiles& files, ApplyOptions options) {
    options.dryRun = true;
    const bool mayApply =
        database.query("select has_function_privilege('signalbox.apply_definitions'::regproc, 'execute')")
            .value()
            .boolean();
    return (mayApply ? applyFiles : planFiles)(database, files, options);
}

bool needsConsent(const ApplyReport& plan) {
    return plan.undoesOthers ||
           std::ranges::count(plan.changes, DefinitionChange::Action::Remove, &DefinitionChange::action) > 0;
}

/// Shows the changes, and asks if there is a terminal to ask on.
bool getsConsent(const ApplyReport& plan, const DefinitionsOptions& options) {
    const std::string risk = plan.undoesOthers ? "undoes what someone else has applied" : "removes definitions";
    printApplied(plan, true, options.json);
    if (options.json || isatty(STDIN_FILENO) == 0 || std::ranges::count(options.paths, "-") > 0) {
        printNotice("This " + risk + ", so nothing was applied. To do it, add --yes.");
        return false;
    }
    std::cerr << "This " << risk << ". Apply it? [y/N] ";
    std::string answer;
    std::getline(std::cin, answer);
    const bool agrees = lowerCase(answer) == "y" || lowerCase(answer) == "yes";
    if (!agrees)
        printNotice("Nothing was applied.");
    return agrees;
}

int applyPaths(Session& session, const DefinitionsOptions& options) {
    ApplyOptions chosen{.dryRun = options.dryRun, .note = options.note};
    if (options.basedOn)
        chosen.basedOnRevision = static_cast<int>(numberIn(*options.basedOn, "--based-on"));
    const DefinitionsFiles files = readDefinitionsFiles(options.paths);
    chosen.by = session.actor().name();
    const Database& database = session.database();
    if (options.dryRun) {
        printApplied(previewOf(database, files, chosen), true, options.json);
        return 0;
    }
    if (!options.yes) {
        const ApplyReport plan = planFiles(database, files, chosen);
        if (needsConsent(plan) && !getsConsent(previewOf(database, files, chosen), options))
            return 1;
        // What was judged, or shown, is what is applied.
        chosen.basedOnRevision = chosen.basedOnRevision.value_or(plan.basedOnRevision);
    }
    printApplied(applyFiles(database, files, chosen), false, options.json);
    return 0;
}

int backtestPaths(Session& session, const DefinitionsOptions& options) {
    DefinitionsFiles files = readDefinitionsFiles(options.paths);
    const CheckedDefinitions checked(std::move(files), CheckedDefinitions::outsideEvents(session.database()));
    checked.requireValid();
    for (const std::string& warning : checked.warnings())
        printNotice("warning: " + printable(warning));
    FilterOptions period;
    period.since = options.since;
    const Timestamp since = session.read([&](Reader& reader) { return period.resolveTimes(reader).first.value(); });
    LongWork work;
    const Backtest result = backtest(session.database(), checked, since, work);
    work.clearLine();
    if (options.json) {
        printResult(result.asJson().dump(2));
    } else {
        const Trace trace = traceOf(result);
        printTrace(trace.title, trace);
    }
    return result.stopped ? 1 : 0;
}

int proposeEvent(Session& session, const DefinitionsOptions& options) {
    const Json definition = proposedEvent(storedPayloads(session.database(), options.event));
    std::string yaml = toYaml({{"events", Json{{options.event, definition}}}});
    yaml.pop_back();
    printResult(yaml);
    return 0;
}

} // namespace

void declareDefinitions(const Command& program) {
    const auto options = std::make_shared<DefinitionsOptions>();
    const auto addOnPaths = [&](const char* name, const char* summary, const std::vector<std::string>& examples) {
        const Command command = program.add(name, summary, examples);
        command.take({.name = "PATH", .help = "Definitions files, or folders of *.yaml and *.yml", .required = true},
                     options->paths);
        command.take({"--json", "Print the result as JSON"}, options->json);
        return command;
    };
    const Command validate =
        addOnPaths("validate", "Report every mistake in definitions, without a database", {"validate definitions/"});
    validate.take({"--strict", "Fail on a warning too"}, options->strict);
    validate.runs(options, validateFiles);

    const Command tried = addOnPaths("backtest", "Show what other definitions would have made of stored events",
                                     {"backtest definitions/ --since 24h"});
    tried.take({"--since", "An instant, a date or an age (default: 24h)", "TIME"}, options->since);
    tried.runs(options, backtestPaths);

    const Command apply =
        addOnPaths("apply", "Make the definitions those of YAML files, and show what changes",
                   {"apply orders.yaml --dry-run", "apply definitions/ --note 'Page on disk alerts'"});
    apply.take({"--dry-run", "Show the changes and make none"}, options->dryRun);
    apply.take({"--yes", "Do not ask before removing a definition or undoing someone else's change"}, options->yes);
    apply.take({"--based-on", "Refuse if this is no longer the latest revision", "N"}, options->basedOn);
    apply.take({"--note", "For the history and the audit log"}, options->note);
    apply.runs(options, applyPaths);

    const Command propose = program.add("propose", "Print a definition for an event, made from its stored payloads",
                                        {"propose github.push"});
    propose.take({.name = "EVENT", .help = "Its name", .required = true}, options->event);
    propose.runs(options, proposeEvent);

    const Command schema = program.add("schema", "Print the JSON Schema of a definitions file, for editors",
                                       {"schema > signalbox.schema.json", "schema --scenario > scenario.schema.json"});
    schema.take({"--scenario", "That of a scenario"}, options->scenario);
    schema.runs(options, [](Session&, const DefinitionsOptions& given) {
        printResult((given.scenario ? scenarioSchema() : definitionsSchema()).dump(2));
        return 0;
    });
}

} // namespace signalbox::ctl
