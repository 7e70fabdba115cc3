#include "models/common/wording.h"
#include "signalbox/oversight/queries/schedules.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/schedule_dialog.h"
#include "ui/pages/list_page.h"

#include <QLineEdit>

namespace signalbox::console {
namespace {

class SchedulesPage : public ListPage<ScheduleFilter> {
public:
    explicit SchedulesPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Schedules",
                    .subtitle = "Events that the clock emits",
                    .icon = "schedules",
                    .emptyTitle = "No schedule yet",
                    .emptyText = "Add one here, or under schedules in the definitions: a cron expression, a time zone "
                                 "and the event to emit.",
                    .isWorklist = true},
                   {{&Item::name, "Schedule", Text, 110},
                    {&Item::state, "State", Badge, 84},
                    {&Item::cron, "Cron", Code, 100},
                    {&Item::lastAt, "Last tick", Time, 108},
                    {&Item::nextAt, "Next tick", Countdown, 108},
                    {&Item::event, "Emits", Text, 110, IfRoom},
                    {&Item::timezone, "Time zone", Text, 110, IfRoom}}) {
        filters().addText(&ScheduleFilter::text, "Name");
        copies(&Item::name);
        const auto toggle = [this](const Item& row) { askToPause(row); };
        addItemCommand({.text = "Pause…", .shortcut = "P", .hiddenUnlessItApplies = true}, toggle,
                       [](const Item& row) { return row.state != FlowState::Paused; });
        addItemCommand({.text = "Resume…", .shortcut = "P", .hiddenUnlessItApplies = true}, toggle,
                       [](const Item& row) { return row.state == FlowState::Paused; });
        const auto isSetAtRunTime = [](const Item& row) { return row.setAtRunTime; };
        addCommand(header(), {.text = "New schedule…", .run = [this] { askToSetSchedule(this->shell(), this); }});
        addItemCommand(
            {.text = "Change…", .shortcut = "E", .hiddenUnlessItApplies = true},
            [this](const Item& row) {
                askToSetSchedule(this->shell(), this,
                                 {row.name, row.cron, row.timezone, row.event, row.payload.parsed()});
            },
            isSetAtRunTime);
        addItemCommand(
            {.text = "Remove…", .shortcut = "X", .hiddenUnlessItApplies = true},
            [this](const Item& row) { askToRemoveSchedule(this->shell(), this, row.name); }, isSetAtRunTime);
        addItemCommand({"Run now…", "R"}, [this](const Item& row) { askToRun(row); });
    }

private:
    void askToPause(const Item& row) {
        const bool pauses = row.state != FlowState::Paused;
        const std::string verb = pauses ? "Pause" : "Resume";
        auto* dialog = new ActionDialog(shell(), this, toQString(verb + " the schedule " + row.name),
                                        "The ticks of a pause are not made up for.", toQString(verb));
        dialog->onConfirm([=, note = dialog->addNote()] {
            return [=, why = note->text().toStdString()](const Operator& actor, Progress&) {
                actor.queues().setSchedulePaused(row.name, pauses, why);
                return Report{verb + "d the schedule " + row.name + '.'};
            };
        });
        dialog->open();
    }

    void askToRun(const Item& row) {
        auto* dialog =
            new ActionDialog(shell(), this, toQString("Run " + row.name + " now"),
                             toQString("It emits one " + row.event + ", which may send messages. Its next tick stays."),
                             "Run now", ActionDialog::Risk::High);
        dialog->onConfirm([=, note = dialog->addNote()] {
            return [=, why = note->text().toStdString()](const Operator& actor, Progress&) {
                actor.queues().runSchedule(row.name, why);
                return Report{"Emitted " + row.event + '.'};
            };
        });
        dialog->open();
    }
};

} // namespace

PageEntry schedulesPage() {
    return {"schedules", "Schedules", makePage<SchedulesPage>, leadsTo<ScheduleFilter>};
}

} // namespace signalbox::console
