#include "ui/widgets/controls.h"

#include "models/common/wording.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QStyledItemDelegate>

namespace signalbox::console {

QString buttonText(const QString& text) {
    return shortened(text, 48).replace('&', "&&");
}

QPushButton* makeButton(const QString& text, const char* role) {
    auto* button = new QPushButton(buttonText(text));
    button->setProperty("role", role);
    button->setAutoDefault(false);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QLineEdit* makeLineEdit(const QString& name, const QString& placeholder) {
    auto* edit = new QLineEdit;
    edit->setAccessibleName(name);
    edit->setPlaceholderText(placeholder);
    // Enough for the longest dedupe key.
    edit->setMaxLength(65536);
    return edit;
}

QComboBox* makeComboBox(const QString& name) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(9);
    box->setMaxVisibleItems(20);
    return box;
}

void styleChoices(QCompleter& completer) {
    completer.popup()->setObjectName("choices");
    completer.popup()->setItemDelegate(new QStyledItemDelegate(completer.popup()));
}

} // namespace signalbox::console
