#include "ui/dialogs/export_dialog.h"

#include "models/actions/definitions_plan.h"
#include "signalbox/definitions/revisions.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/file_chooser.h"

namespace signalbox::console {

namespace {

void writeInBackground(const Shell& shell, QWidget* parent, const QString& path, const ActionDialog::Work& work) {
    auto* dialog = new ActionDialog(shell, parent, "Export", "To " + path, "Try again");
    dialog->setChangesNothing();
    dialog->onConfirm([work] { return work; });
    dialog->open();
    dialog->confirm();
}

} // namespace

void askToExport(const Shell& shell, QWidget* parent, const QString& name, const RowWriter& write) {
    askForFile(parent, "Export", {"CSV (*.csv)", "JSON Lines (*.jsonl)"}, name.toLower().replace(' ', '-'),
               [=](const QString& path) {
                   writeInBackground(shell, parent, path, [=](const Operator& actor, Progress& progress) {
                       const std::optional<qint64> rows = write(actor, path, progress);
                       return Report{rows ? "Exported " + words::count(*rows, "row") + '.'
                                          : "Stopped. No file was written."};
                   });
               });
}

void askToExportDefinitions(const Shell& shell, QWidget* parent, std::optional<int> revision) {
    askForFile(parent, "Export definitions", {"Definitions (*.yaml *.yml)"}, "signalbox.yaml",
               [=](const QString& path) {
                   writeInBackground(shell, parent, path, [=](const Operator& actor, Progress&) {
                       saveText(path, exportedRevision(actor.forReading(), revision).bytes);
                       return Report{"Exported the definitions."};
                   });
               });
}

} // namespace signalbox::console
