#pragma once

#include <QWidget>

namespace signalbox::console {

void showShortcuts(QWidget* parent);

} // namespace signalbox::console
