#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace signalbox::console {

/// For a button or menu, where "&" would mark a shortcut.
QString buttonText(const QString& text);

QPushButton* makeButton(const QString& text, const char* role = "");
QLineEdit* makeLineEdit(const QString& name, const QString& placeholder = {});
QComboBox* makeComboBox(const QString& name);
/// Makes its list look like that of a combo box.
void styleChoices(QCompleter& completer);

} // namespace signalbox::console
