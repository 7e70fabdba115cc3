#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void askToAddRoute(const Shell& shell, QWidget* parent);

} // namespace signalbox::console
