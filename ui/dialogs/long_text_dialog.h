#pragma once

#include <QWidget>

namespace signalbox::console {

void showLongText(QWidget* parent, const QString& title, const QString& text);

} // namespace signalbox::console
