#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

/// With a name, it edits that channel.
void askToDefineChannel(const Shell& shell, QWidget* parent, const QString& name = {});

} // namespace signalbox::console
