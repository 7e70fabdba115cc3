#include "ui/dialogs/erase_dialog.h"

#include "signalbox/oversight/actions/erasing.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/bulk_dialog.h"

namespace signalbox::console {

void askToEraseField(const Shell& shell, QWidget* parent, const std::string& field, const EventFilter& filter,
                     const std::vector<EventRow>& rows) {
    const QString events = rows.empty() ? "all events that match" : countOf(std::ssize(rows), "selected event");
    auto* dialog = new ActionDialog(shell, parent, "Erase a field of " + events,
                                    "To erase everything about someone, open their story instead.", "Preview…");
    QLineEdit* name = dialog->addField("Field", makeLineEdit("Field", "Such as card.number"));
    name->setText(toQString(field));
    dialog->setReady([name] { return !name->text().trimmed().isEmpty(); });
    QObject::connect(name, &QLineEdit::textChanged, dialog, &ActionDialog::updateButtons);
    dialog->onProceed([=] {
        const std::string chosen = name->text().trimmed().toStdString();
        const ListAction<EventFilter> action = eraseFieldAction(chosen);
        const ListQuery<EventFilter> query{havingField(filter, chosen)};
        dialog->accept();
        if (!rows.empty())
            return askAboutRows(shell, parent, action.action, action.among(rows));
        askAboutMatching(shell, parent, action.action,
                         [=](Reader& reader, Progress& progress) { return action.collect(reader, query, progress); });
    });
    dialog->open();
}

} // namespace signalbox::console
