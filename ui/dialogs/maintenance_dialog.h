#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void showMaintenancePreview(const Shell& shell, QWidget* parent);
void askToMaintain(const Shell& shell, QWidget* parent);

} // namespace signalbox::console
