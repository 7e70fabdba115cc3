#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void askToImport(const Shell& shell, QWidget* parent, const QString& eventName);

} // namespace signalbox::console
