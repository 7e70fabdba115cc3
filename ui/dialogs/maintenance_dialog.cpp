#include "ui/dialogs/maintenance_dialog.h"

#include "models/actions/maintenance_run.h"
#include "ui/dialogs/action_dialog.h"

namespace signalbox::console {
namespace {

const char* const whatMaintenanceDoes = "It deletes what is past its retention, in short batches.";

} // namespace

void showMaintenancePreview(const Shell& shell, QWidget* parent) {
    auto* dialog = new ActionDialog(shell, parent, "Preview of maintenance", whatMaintenanceDoes, "Try again");
    dialog->setChangesNothing();
    dialog->onConfirm([] { return previewMaintenance; });
    dialog->open();
    dialog->confirm();
}

void askToMaintain(const Shell& shell, QWidget* parent) {
    auto* dialog = new ActionDialog(shell, parent, "Run maintenance now", whatMaintenanceDoes, "Run now",
                                    ActionDialog::Risk::High);
    dialog->onConfirm([] { return maintain; });
    dialog->open();
    dialog->prepare("Counting…", previewMaintenance, [dialog](const Report& report) { dialog->showReport(report); });
}

} // namespace signalbox::console
