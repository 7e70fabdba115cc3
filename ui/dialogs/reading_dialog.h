#pragma once

#include <QDialog>
#include <QPushButton>

namespace signalbox::console {

/// A window that only shows `content`, with a Close button. It deletes itself when it closes.
QDialog* makeReadingDialog(QWidget* parent, const QString& title, QWidget* content, QPushButton* extra = nullptr,
                           const QString& closeText = "Close");

} // namespace signalbox::console
