#include "ui/dialogs/export_dialog.h"

#include "models/actions/definitions_plan.h"
#include "signalbox/definitions/revisions.h"
#include "signalbox/oversight/traces/trace_html.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/file_chooser.h"

#include <QRegularExpression>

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

void askToExport(const Shell& shell, QWidget* parent, const QString& name, const RowWriter& write,
                 const QString& title) {
    askForFile(parent, title, {"CSV (*.csv)", "JSON Lines (*.jsonl)"}, name.toLower().replace(' ', '-'),
               [=](const QString& path) {
                   writeInBackground(shell, parent, path, [=](const Operator& actor, Progress& progress) {
                       const std::optional<qint64> rows = write(actor, path, progress);
                       return Report{rows ? "Exported " + words::count(*rows, "row") + '.'
                                          : "Stopped. No file was written."};
                   });
               });
}

void askToSaveTrace(const Shell& shell, QWidget* parent, const Trace& trace) {
    const std::string page = traceAsHtml(trace, toTimestamp(shell.session.clock().now()));
    const QString name = toQString(trace.title).left(60).replace(QRegularExpression("\\W+"), "-");
    askForFile(parent, "Save as a page", {"Web page (*.html)"}, name, [=](const QString& path) {
        writeInBackground(shell, parent, path, [=](const Operator&, Progress&) {
            saveText(path, page);
            return Report{"Saved the page."};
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
