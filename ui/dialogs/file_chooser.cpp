#include "ui/dialogs/file_chooser.h"

#include <QFileDialog>
#include <QSettings>

namespace signalbox::console {

void askForFile(QWidget* parent, const QString& title, const QStringList& types, const QString& saveAs,
                std::function<void(const QString&)> chosen) {
    auto* dialog = new QFileDialog(parent, title, QSettings().value("lastFolder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(types);
    dialog->setFileMode(saveAs.isEmpty() ? QFileDialog::ExistingFile : QFileDialog::AnyFile);
    if (!saveAs.isEmpty()) {
        const auto useSuffixOf = [dialog](const QString& type) {
            dialog->setDefaultSuffix(type.section("*.", 1, 1).remove(')').trimmed());
        };
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->selectFile(saveAs);
        useSuffixOf(types.first());
        QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useSuffixOf);
    }
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent,
        [chosen = std::move(chosen)](const QString& path) {
            QSettings().setValue("lastFolder", QFileInfo(path).path());
            chosen(path);
        },
        Qt::QueuedConnection);
    dialog->open();
}

} // namespace signalbox::console
