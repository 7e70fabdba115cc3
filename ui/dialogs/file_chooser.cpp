#include "ui/dialogs/file_chooser.h"

#include <QFileDialog>
#include <QSettings>

namespace signalbox::console {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, std::function<void(const QStringList&)> chosen) {
    auto* dialog = new QFileDialog(parent, title, QSettings().value("lastFolder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(
        dialog, &QFileDialog::filesSelected, parent,
        [chosen = std::move(chosen)](const QStringList& paths) {
            QSettings().setValue("lastFolder", QFileInfo(paths.first()).path());
            chosen(paths);
        },
        Qt::QueuedConnection);
    return dialog;
}

} // namespace

void askForFile(QWidget* parent, const QString& title, const QStringList& types, const QString& saveAs,
                std::function<void(const QString&)> chosen) {
    QFileDialog* dialog = makeFileDialog(
        parent, title, [chosen = std::move(chosen)](const QStringList& paths) { chosen(paths.first()); });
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
    dialog->open();
}

void askForFiles(QWidget* parent, const QString& title, std::function<void(const QStringList&)> chosen,
                 const QStringList& types) {
    QFileDialog* dialog = makeFileDialog(parent, title, std::move(chosen));
    if (!types.isEmpty())
        dialog->setNameFilters(types);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, std::function<void(const QString&)> chosen) {
    QFileDialog* dialog = makeFileDialog(
        parent, title, [chosen = std::move(chosen)](const QStringList& paths) { chosen(paths.first()); });
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

} // namespace signalbox::console
