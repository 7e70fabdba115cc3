#include "ui/dialogs/reconcile_dialog.h"
#include "ui/pages/list_page.h"
#include "ui/pages/problem_table.h"

namespace signalbox::console {
namespace {

class ProblemsPage : public ListPage<ProblemFilter> {
public:
    explicit ProblemsPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Problems",
                    .subtitle = "What is ambiguous or has failed, by its cause",
                    .icon = "problems",
                    .emptyTitle = "No problems",
                    .emptyText = "Deliveries that are ambiguous or failed, and executions that failed, are grouped "
                                 "here by their cause.",
                    .isWorklist = true,
                    .hasDetailsBelow = true},
                   problemColumns(false)) {
        filters().addNames(&ProblemFilter::channel, "Channel", NameKind::Channel);
        filters().addNames(&ProblemFilter::task, "Task", NameKind::Task);
        filters().addChoice(&ProblemFilter::status, "Kind");
        filters().addText(&ProblemFilter::text, "Text in cause");
        for (const Command& command : problemCommands(shell, this, [this] { return current(); }))
            addRowCommand(command);
        takeLogsDroppedOn(shell, this, [this] {
            return current() && current()->kind == ProblemKind::Ambiguous ? current()->subject : "";
        });
    }
};

} // namespace

PageEntry problemsPage() {
    return {"problems", "Problems", makePage<ProblemsPage>, leadsTo<ProblemFilter>, &Pulse::problems, Tone::Bad};
}

} // namespace signalbox::console
