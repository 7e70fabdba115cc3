#include "ui/dialogs/remove_task_dialog.h"

#include "ui/dialogs/action_dialog.h"

namespace signalbox::console {

void askToRemoveTask(const Shell& shell, QWidget* parent, const std::string& task) {
    auto* dialog = new ActionDialog(shell, parent, "Remove the task " + toQString(task),
                                    "Events no longer start it, until a program defines it again. Its executions stay.",
                                    "Remove", ActionDialog::Risk::High);
    dialog->onConfirm([task, note = dialog->addNote()] {
        return [task, why = note->text().toStdString()](const Operator& actor, Progress&) {
            actor.queues().removeTask(task, why);
            return Report{"Removed " + task + '.'};
        };
    });
    dialog->open();
}

} // namespace signalbox::console
