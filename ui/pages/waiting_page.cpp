#include "signalbox/oversight/actions/execution_actions.h"
#include "ui/dialogs/resume_wait_dialog.h"
#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

class WaitingPage : public ListPage<WaitFilter> {
public:
    explicit WaitingPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Waiting",
                    .subtitle = "Executions asleep until an event comes, the next to time out first",
                    .icon = "waiting",
                    .emptyTitle = "Nothing is waiting",
                    .emptyText =
                        "A workflow's wait_for step or a task's waitForEvent is listed here until its event comes."},
                   {{&Item::task, "Task", Text, 112},
                    {&Item::about, "About", Text, 100, IfRoom},
                    {&Item::eventName, "Waits for", Text, 96, IfRoom},
                    {"filter", &Item::summary, "Filter", Text, 220},
                    {&Item::state, "State", Badge, 100},
                    {&Item::deadline, "Times out in", Countdown, 100},
                    {&Item::createdAt, "Since", Time, 108, IfRoom}}) {
        filters().addNames(&WaitFilter::task, "Task", NameKind::Task);
        filters().addNames(&WaitFilter::name, "Event name", NameKind::Event);
        filters().addPeriod();
        addSearch("Text in filter");
        copies(&Item::executionId);

        connect(&details(), &TracePane::resumeAsked, this, [this](const EventId& event) {
            if (const auto wait = current())
                askToResumeWait(this->shell(), this, *wait, event);
        });
        addBulkCommand({"Cancel…", "X"}, cancelWaitsAction());
        addBulkCommand({"Time out now…", "T"}, timeOutWaitsAction());
        addItemCommand({"Resume with an event…", "R"},
                       [this](const Item& wait) { askToResumeWait(this->shell(), this, wait, {}); });
    }
};

} // namespace

PageEntry waitingPage() {
    return {"waiting", "Waiting", makePage<WaitingPage>, leadsTo<WaitFilter>};
}

} // namespace signalbox::console
