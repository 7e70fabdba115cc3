#include "ui/dialogs/leave_dialog.h"

#include "ui/dialogs/reading_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

#include <QDialog>

namespace signalbox::console {

void askToLeave(QWidget* parent, const QString& database, const std::function<void()>& leave) {
    QLabel* text = paragraph("This window is the engine of " + database +
                             ". Opening another database stops it here: unless another worker runs, nothing is "
                             "received, dispatched or sent until you come back. Nothing that is stored is lost.");
    text->setFixedWidth(460);
    QPushButton* stop = makeButton("Stop it and switch", "danger");
    stop->setObjectName("confirm");
    QDialog* dialog = makeReadingDialog(parent, "Stop the engine?", text, stop, "Cancel");
    QObject::connect(stop, &QPushButton::clicked, dialog, [dialog, leave] {
        dialog->accept();
        leave();
    });
    dialog->open();
}

} // namespace signalbox::console
