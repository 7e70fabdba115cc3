#include "ui/dialogs/schedule_dialog.h"

#include "ui/dialogs/action_dialog.h"
#include "ui/widgets/json_highlighter.h"

namespace signalbox::console {

void askToSetSchedule(const Shell& shell, QWidget* parent, const Schedule& present) {
    auto* dialog = new ActionDialog(
        shell, parent, present.name.empty() ? "Set a schedule" : toQString("Change the schedule " + present.name),
        "It emits an event at each tick. Applying definitions leaves it alone.", "Set");
    const auto add = [dialog](const QString& label, const QString& hint, const std::string& text) {
        QLineEdit* field = dialog->addField(label, makeLineEdit(label, hint));
        field->setText(toQString(text));
        return [field] { return field->text().trimmed().toStdString(); };
    };
    const auto name = present.name.empty()
                          ? std::function<std::string()>(add("Name", "One that exists is replaced", {}))
                          : [fixed = present.name] { return fixed; };
    const auto cron = add("Cron", "Minute, hour, day, month and weekday, such as 0 9 1 * *", present.cron);
    const auto zone = add("Time zone", "UTC, or a place such as Europe/Berlin", present.timezone);
    const auto event = add("Emits", "The event's name", present.event);
    QPlainTextEdit* payload = dialog->addField("Payload", makeJsonEdit("Payload"));
    payload->setPlainText(toQString(present.payload.dump(2)));
    dialog->onConfirm([=, note = dialog->addNote()] {
        return [schedule =
                    Schedule{name(), cron(), zone(), event(), Json::parsePayload(payload->toPlainText().toStdString())},
                why = note->text().toStdString()](const Operator& actor, Progress&) {
            actor.queues().setSchedule(schedule, why);
            return Report{"Set the schedule " + schedule.name + '.'};
        };
    });
    dialog->open();
}

void askToRemoveSchedule(const Shell& shell, QWidget* parent, const std::string& name) {
    auto* dialog = new ActionDialog(shell, parent, toQString("Remove the schedule " + name), "It emits nothing more.",
                                    "Remove", ActionDialog::Risk::High);
    dialog->onConfirm([=, note = dialog->addNote()] {
        return [=, why = note->text().toStdString()](const Operator& actor, Progress&) {
            return Report{actor.queues().removeSchedule(name, why) ? "Removed the schedule " + name + '.'
                                                                   : "It had been removed already."};
        };
    });
    dialog->open();
}

} // namespace signalbox::console
