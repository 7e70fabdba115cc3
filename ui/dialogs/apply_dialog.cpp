#include "ui/dialogs/apply_dialog.h"

#include "models/actions/definitions_plan.h"
#include "models/forms/definition_draft.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/file_chooser.h"

#include <QFileInfo>

namespace signalbox::console {

namespace {

void askAboutPlan(ActionDialog* dialog, const std::function<DefinitionsPlan(const Operator&)>& makePlan) {
    dialog->prepare(
        "Comparing…", [makePlan](const Operator& actor, Progress&) { return makePlan(actor); },
        [dialog](const DefinitionsPlan& plan) {
            dialog->showReport(plan.report());
            dialog->onConfirm(
                [plan] { return [plan](const Operator& actor, Progress&) { return plan.apply(actor); }; });
        });
    dialog->open();
}

} // namespace

void askToApplyFile(const Shell& shell, QWidget* parent) {
    askForFile(
        parent, "Apply definitions", {"Definitions (*.yaml *.yml)", "All files (*)"}, {}, [=](const QString& path) {
            askAboutPlan(new ActionDialog(
                             shell, parent, "Apply " + QFileInfo(path).fileName(),
                             "The file replaces today's definitions, all or nothing. What it leaves out is removed.",
                             "Apply"),
                         [path](const Operator& actor) {
                             return DefinitionsPlan::of(actor, DefinitionsFile::read(path.toStdString()));
                         });
        });
}

void askToRemoveDefinition(const Shell& shell, QWidget* parent, DefinitionKind kind, const QString& name) {
    askAboutPlan(new ActionDialog(shell, parent, "Remove the " + toQString(nameOf(kind)) + ' ' + name,
                                  "Its history stays.", "Remove", ActionDialog::Risk::High),
                 [kind, name](const Operator& actor) {
                     return DefinitionsPlan::ofEdit(actor, [&](Json& document) { removeEntry(document, kind, name); });
                 });
}

} // namespace signalbox::console
