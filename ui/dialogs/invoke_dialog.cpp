#include "ui/dialogs/invoke_dialog.h"

#include "signalbox/core/typed_time.h"
#include "signalbox/oversight/queries/executions.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/widgets/json_highlighter.h"

namespace signalbox::console {

void askToInvoke(const Shell& shell, QWidget* parent, const std::string& task) {
    auto* dialog =
        new ActionDialog(shell, parent, "Start 1 execution",
                         "It runs with this input in place of an event's payload, and may send messages.", "Start");
    const QComboBox* tasks = dialog->addNames("Task", NameKind::OpenTask, toQString(task));
    QPlainTextEdit* input = dialog->addField("Input", makeJsonEdit("Input"));
    const QLineEdit* key =
        dialog->addField("Dedupe key", makeLineEdit("Dedupe key", "Optional: a repeat of it starts nothing"));
    const QLineEdit* at =
        dialog->addField("Start at", makeLineEdit("Start at", "Optional: such as 2027-01-18 09:00, or 2h from now"));
    const QLineEdit* note = dialog->addNote();
    input->setPlainText("{}");
    dialog->setReady([tasks] { return tasks->count() > 0; });
    dialog->onConfirm([=] {
        InvokeOptions options;
        if (!key->text().isEmpty())
            options.dedupeKey = key->text().toStdString();
        if (const QString when = at->text().trimmed(); !when.isEmpty())
            options.at = parseTypedTime(when.toStdString(), toTimestamp(shell.session.clock().now()), Towards::Future);
        return [options, name = tasks->currentText().toStdString(), text = input->toPlainText().toStdString(),
                why = note->text().toStdString()](const Operator& actor, Progress&) {
            const ExecutionId id = actor.queues().invoke(name, Json::parsePayload(text), options, why);
            return Report{"Invoked " + name + '.', Tone::Good, {{1, "execution " + id.text(), linkTo(id)}}};
        };
    });
    dialog->open();
}

} // namespace signalbox::console
