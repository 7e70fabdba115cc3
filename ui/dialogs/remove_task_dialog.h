#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void askToRemoveTask(const Shell& shell, QWidget* parent, const std::string& task);

} // namespace signalbox::console
