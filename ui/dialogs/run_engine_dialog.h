#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void askToRunEngine(const Shell& shell, QWidget* parent);

} // namespace signalbox::console
