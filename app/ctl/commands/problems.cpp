#include "app/ctl/bulk.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/actions/problem_actions.h"
#include "signalbox/oversight/queries/words.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

struct ProblemsOptions {
    FilterOptions filters;
    bool json = false;
};

std::string commandThatFits(const ProblemRow& problem) {
    const std::string rows = " --id " + problem.id.text();
    if (problem.kind == ProblemKind::Ambiguous)
        return "signalboxctl reconcile " + shellWord(problem.subject) + " LOG";
    if (problem.kind == ProblemKind::Paused)
        return "signalboxctl resume channel " + shellWord(problem.subject);
    if (problem.kind == ProblemKind::Quarantine)
        return "signalboxctl quarantine admit" + rows;
    if (problem.kind == ProblemKind::Refused || problem.kind == ProblemKind::Mistyped)
        return "signalboxctl acknowledge" + rows;
    if (problem.kind == ProblemKind::Failed && problem.remedy().ends_with("replay"))
        return "signalboxctl replay --status failed --channel " + shellWord(problem.subject);
    if (problem.kind == ProblemKind::Failed)
        return "signalboxctl retry effects" + rows;
    return "signalboxctl retry executions" + rows + (problem.outdated ? " --latest" : "");
}

void printProblem(const ProblemRow& problem) {
    const auto print = [](const std::string& line) { printResult(printable(line)); };
    const auto time = [](Timestamp at) { return formatTimestamp(at).substr(0, 19) + 'Z'; };
    const bool isQuarantine = problem.kind == ProblemKind::Quarantine;
    print(fmt::format("{}: {} {}{}", problem.subject, problem.amount(),
                      isQuarantine                             ? "in quarantine"
                      : problem.kind == ProblemKind::Execution ? "failed"
                                                               : nameOf(problem.kind),
                      problem.acknowledgedAt ? " (acknowledged by " + problem.acknowledgedBy + ')' : ""));
    print("  cause   " + problem.cause);
    print("  when    " + time(problem.firstAt) + " to " + time(problem.lastAt));
    if (!problem.sample.empty())
        print("  sample  signalboxctl " + std::string(isQuarantine ? "quarantine read " : "show ") +
              shellWord(problem.sample));
    print("  to do   " + problem.advice());
    print("          " + commandThatFits(problem));
}

int listProblems(Session& session, const ProblemsOptions& options) {
    const ListQuery<ProblemFilter> query{options.filters.resolve<ProblemFilter>(session)};
    // One read, as their order changes with their counts.
    const auto problems = session.read([&](Reader& reader) { return query.read(reader, {.limit = 100'000}).rows; });
    Json rows = Json::array();
    for (const ProblemRow& problem : problems) {
        if (options.json) {
            Json row = rowAsJson(problem);
            row.set("advice", problem.advice());
            row.set("command", commandThatFits(problem));
            rows.push(std::move(row));
            continue;
        }
        if (&problem != &problems.front())
            printResult("");
        printProblem(problem);
    }
    if (options.json)
        printResult(rows.dump(2));
    else if (problems.empty())
        printNotice("none");
    return 0;
}

} // namespace

void declareProblems(const Command& program) {
    const Command problems = program.add("problems", "Show what is ambiguous or has failed, by its cause",
                                         {"problems", "problems --channel billing-hook --json"});
    const auto options = std::make_shared<ProblemsOptions>();
    options->filters.declareFor<ProblemFilter>(problems);
    problems.take({"--json", "Print a JSON array"}, options->json);
    problems.runs(options, listProblems);

    const Command acknowledge =
        program.add("acknowledge", "Say that problems are known. Each comes back when it recurs",
                    {"acknowledge --channel billing-hook --text 422 --yes --note 'they are on it'"});
    const auto bulk = std::make_shared<BulkOptions>();
    bulk->declare<ProblemFilter>(acknowledge);
    acknowledge.runs(
        bulk, [](Session& session, const BulkOptions& given) { return actOn(session, acknowledgeAction(), given); });
}

} // namespace signalbox::ctl
