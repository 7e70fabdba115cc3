#include "ui/dialogs/import_dialog.h"

#include "models/actions/file_import.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/file_chooser.h"

#include <QFileInfo>

namespace signalbox::console {

void askToImport(const Shell& shell, QWidget* parent, const QString& eventName) {
    const QStringList types{"Events (*.jsonl *.ndjson *.json)", "All files (*)"};
    askForFile(parent, "Import events", types, {}, [=](const QString& path) {
        const QFileInfo file(path);
        auto* dialog =
            new ActionDialog(shell, parent, "Import " + file.fileName() + " (" + formatBytes(file.size()) + ')',
                             "Each object in the file becomes one event, is routed like any other, and may "
                             "send messages. A bad line is named, and the rest goes in.",
                             "Import");
        QLineEdit* name = dialog->addField("Event", makeLineEdit("Event name", "invoice.paid"));
        const QLineEdit* field = dialog->addField(
            "Dedupe field", makeLineEdit("Dedupe field", "Optional: with one, a second import stores nothing"));
        name->setText(eventName);
        QObject::connect(name, &QLineEdit::textChanged, dialog, &ActionDialog::updateButtons);
        dialog->setReady([name] { return !name->text().trimmed().isEmpty(); });
        dialog->onConfirm([=] {
            return FileImport{name->text().trimmed().toStdString(), path.toStdString(),
                              field->text().trimmed().toStdString()};
        });
        dialog->open();
    });
}

} // namespace signalbox::console
