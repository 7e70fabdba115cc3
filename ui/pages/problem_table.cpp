#include "ui/pages/problem_table.h"

#include "signalbox/oversight/actions/effect_actions.h"
#include "signalbox/oversight/actions/execution_actions.h"
#include "signalbox/oversight/actions/problem_actions.h"
#include "signalbox/oversight/actions/quarantine_actions.h"
#include "signalbox/oversight/queries/words.h"
#include "ui/dialogs/bulk_dialog.h"
#include "ui/dialogs/pause_dialog.h"
#include "ui/dialogs/reconcile_dialog.h"

namespace signalbox::console {
namespace {

Cell stateOfProblem(const ProblemRow& row) {
    if (row.acknowledgedAt)
        return {Status("acknowledged", Tone::Neutral), "By " + row.acknowledgedBy};
    return {row.kind == ProblemKind::Execution ? ProblemKind::Failed : row.kind};
}

Cell causeOfProblem(const ProblemRow& row) {
    return (row.held > 0 ? "Holds up " + words::count(row.held.value_or(0)) + " more: " : "") + row.cause;
}

template <ListFilter Filter>
void askAboutProblem(const Shell& shell, QWidget* parent, const ListAction<Filter>& action, const ProblemRow& problem) {
    askAboutMatching(shell, parent, action.action,
                     [action, filter = problem.rows().as<Filter>().value()](Reader& reader, Progress& progress) {
                         return action.collect(reader, {filter}, progress);
                     });
}

} // namespace

ColumnsOf<ProblemRow> problemColumns(bool forOneChannel) {
    using enum Column::Kind;
    using enum Column::Shown;
    ColumnsOf<ProblemRow> columns{{"kind", stateOfProblem, "State", Badge, 116},
                                  {&ProblemRow::subject, "Where", Text, 112},
                                  {&ProblemRow::count, "Count", Number, 64},
                                  {"cause", causeOfProblem, "Cause", Text, 340},
                                  {"remedy", &ProblemRow::remedy, "What to do", Text, 166, IfRoom},
                                  {&ProblemRow::firstAt, "First", Time, 112, IfRoom},
                                  {&ProblemRow::lastAt, "Last", Time, 112, IfRoom}};
    if (forOneChannel)
        columns.erase(columns.begin() + 1);
    return columns;
}

QList<Page::Command> problemCommands(const Shell& shell, QWidget* parent,
                                     const std::function<std::optional<ProblemRow>()>& current) {
    using Problem = const ProblemRow&;
    QList<Page::Command> commands;
    const auto offer = [&](Page::Command command, const std::function<bool(Problem)>& fits,
                           const std::function<void(Problem)>& run) {
        command.applies = [=] { return current() && fits(*current()); };
        command.run = [=] { run(*current()); };
        command.hiddenUnlessItApplies = true;
        commands.append(command);
    };
    const auto is = [](ProblemKind kind) { return [kind](Problem problem) { return problem.kind == kind; }; };
    const auto ask = [&](const auto& action) {
        return [=](Problem problem) { askAboutProblem(shell, parent, action, problem); };
    };

    offer(
        {.text = "Show rows", .shortcut = "O", .changes = false},
        [](Problem problem) { return static_cast<bool>(problem.rows()); },
        [go = shell.go](Problem problem) { go(problem.rows()); });
    offer(
        {"Acknowledge…", "A"},
        [](Problem problem) { return !problem.acknowledgedAt && problem.kind != ProblemKind::Paused; },
        [=](Problem problem) {
            askAboutRows(shell, parent, acknowledgeAction().action, acknowledgeAction().among({problem}));
        });
    offer(
        {"Discard…", "X"},
        [](Problem problem) { return problem.kind == ProblemKind::Ambiguous || problem.kind == ProblemKind::Failed; },
        ask(discardEffectsAction()));
    offer(
        {"Resume the channel…"}, [](Problem problem) { return problem.paused; },
        [=](Problem problem) { askToResumeChannel(shell, parent, problem.subject); });
    offer({.text = "Reconcile with a log…", .shortcut = "R", .role = "primary"}, is(ProblemKind::Ambiguous),
          [=](Problem problem) { askToReconcile(shell, parent, problem.subject); });
    offer({.text = "Retry…", .shortcut = "R", .role = "primary"}, is(ProblemKind::Failed), ask(retryEffectsAction()));
    offer(
        {.text = "Retry…", .shortcut = "R", .role = "primary"},
        [](Problem problem) { return problem.kind == ProblemKind::Execution && !problem.outdated; },
        ask(retryExecutionsAction()));
    offer(
        {.text = "Retry on today's version…", .shortcut = "R", .role = "primary"},
        [](Problem problem) { return problem.outdated; }, ask(retryOnLatestAction()));
    offer({"Discard…", "X"}, is(ProblemKind::Quarantine), ask(discardQuarantinedAction()));
    offer({.text = "Admit…", .shortcut = "R", .role = "primary"}, is(ProblemKind::Quarantine), ask(admitAction()));
    return commands;
}

} // namespace signalbox::console
