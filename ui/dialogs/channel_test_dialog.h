#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void askToTestChannel(const Shell& shell, QWidget* parent, const std::string& channel);

} // namespace signalbox::console
