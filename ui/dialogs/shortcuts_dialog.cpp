#include "ui/dialogs/shortcuts_dialog.h"

#include "ui/dialogs/reading_dialog.h"
#include "ui/theme/theme.h"
#include "ui/widgets/labels.h"

#include <QFormLayout>

namespace signalbox::console {

void showShortcuts(QWidget* parent) {
    const QList<std::pair<QString, QString>> keys{
        {"Ctrl+K", "Find an id, a key or text, or go to any page or action"},
        {"Ctrl+1 to Ctrl+9, Ctrl+0", "The first ten pages"},
        {"Ctrl+PgDown, Ctrl+PgUp", "The next and the previous page"},
        {"Alt+Left", "Back"},
        {"Ctrl+F", "This page's filters"},
        {"N", "Show new rows"},
        {"Esc", "Clear the selection"},
        {"Enter", "Go into the details, where Tab walks the links"},
        {"Ctrl+Shift+A", "Act on all that match"},
        {"Ctrl+C", "Copy the ids of the selected rows"},
        {"Menu", "All actions on the selected rows, with their keys"},
        {"D, S, X", "Ambiguous: mark delivered, send again, discard"},
        {"R", "Problems: the action that fits. Ambiguous: reconcile"},
        {"Ctrl+V", "Problems, Ambiguous: reconcile with the log on the clipboard"},
        {"Left, Right, Shift, Enter", "Charts: mark a time, and open its rows"},
        {"Ctrl+E", "Events: emit"},
        {"Ctrl+L", "Copy a link to the selected row, or to what the page shows"},
        {"Ctrl+S", "Export the selected rows, or all"},
        {"Ctrl+P", "Pause or resume live updates"},
        {"Ctrl+H", "Go to the worst finding"},
        {"Ctrl+O, Ctrl+Shift+O", "Choose a database, or list them all"}};
    auto* sheet = new QWidget;
    auto* form = new QFormLayout(sheet);
    form->setHorizontalSpacing(theme::wide);
    for (const auto& key : keys)
        form->addRow(plainLabel(key.first, "strong"), plainLabel(key.second));
    makeReadingDialog(parent, "Keyboard shortcuts", sheet)->open();
}

} // namespace signalbox::console
