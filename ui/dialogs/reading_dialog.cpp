#include "ui/dialogs/reading_dialog.h"

#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"

namespace signalbox::console {

QDialog* makeReadingDialog(QWidget* parent, const QString& title, QWidget* content, QPushButton* extra,
                           const QString& closeText) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    QPushButton* close = makeButton(closeText);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::accept);
    QBoxLayout* buttons = makeRow();
    buttons->addStretch();
    if (extra)
        buttons->addWidget(extra);
    buttons->addWidget(close);
    QBoxLayout* column = makeColumn(dialog, theme::margin, theme::roomy);
    column->addWidget(content);
    column->addLayout(buttons);
    return dialog;
}

} // namespace signalbox::console
