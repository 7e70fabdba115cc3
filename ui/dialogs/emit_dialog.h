#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void askToEmit(const Shell& shell, QWidget* parent, const QString& name);

} // namespace signalbox::console
