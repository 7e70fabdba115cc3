#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void askToReclaim(const Shell& shell, QWidget* parent);

} // namespace signalbox::console
