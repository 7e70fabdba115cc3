#include "signalbox/oversight/actions/execution_actions.h"
#include "ui/dialogs/invoke_dialog.h"
#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

Cell timeTakenBy(const ExecutionRow& row) {
    return row.finishedAt ? Cell(std::chrono::floor<Duration>(*row.finishedAt - row.createdAt)) : Cell();
}

std::string errorOrInput(const ExecutionRow& row) {
    return row.error.empty() ? row.input.text : row.error;
}

std::string stepOf(const ExecutionRow& row) {
    return row.waitsFor == WaitsFor::Slot || row.waitsFor == WaitsFor::RateLimit ? "(in line)" : row.step;
}

class ExecutionsPage : public ListPage<ExecutionFilter> {
public:
    explicit ExecutionsPage(const Shell& shell)
        : ListPage(
              shell,
              {.title = "Executions",
               .subtitle = "Runs of workflows and tasks, step by step",
               .icon = "executions",
               .emptyTitle = "No executions yet",
               .emptyText = "When an event starts a workflow or a task, or a program invokes one, it is listed here."},
              {{&Item::createdAt, "Started", Time, 108},
               {&Item::task, "Task", Text, 100},
               {&Item::about, "About", Text, 136},
               {&Item::state, "State", Badge, 104},
               {"step", stepOf, "Step", Text, 96},
               {&Item::revision, "Revision", Number, 72, IfRoom},
               {"took", timeTakenBy, "Took", Span, 92, IfRoom},
               {"summary", errorOrInput, "Error or input", Code, 120, IfRoom},
               {&Item::queue, "Queue", Text, 60, IfRoom}}) {
        filters().addNames(&ExecutionFilter::task, "Task", NameKind::Task);
        filters().addChoice(&ExecutionFilter::status, "State");
        filters().addPeriod();
        addSearch("Text in error or input");
        filters().beginLesser();
        filters().addNames(&ExecutionFilter::name, "Event name", NameKind::Event);
        filters().addNames(&ExecutionFilter::queue, "Queue", NameKind::Queue);
        filters().addText(&ExecutionFilter::step, "Step");
        filters().addNumber(&ExecutionFilter::revision, "Revision");

        const auto task = [this] { return filter().task.value_or(current().value_or(Item()).task); };
        addCommand(header(), {.text = "Invoke…", .run = [=, this] { askToInvoke(this->shell(), this, task()); }});
        addBulkCommand({"Cancel…", "X"}, cancelExecutionsAction());
        addBulkCommand({.text = "Move…", .shortcut = "M", .hiddenUnlessItApplies = true}, moveExecutionsAction());
        addBulkCommand({"Run from…", "F"}, retryFromAction({}));
        addBulkCommand({"Retry…", "R"}, retryExecutionsAction());
    }
};

} // namespace

PageEntry executionsPage() {
    return {"executions", "Executions", makePage<ExecutionsPage>, leadsTo<ExecutionFilter>};
}

} // namespace signalbox::console
