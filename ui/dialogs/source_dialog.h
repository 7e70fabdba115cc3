#pragma once

#include "ui/shell/shell.h"

namespace signalbox::console {

/// With a name, it edits that source.
void askToDefineSource(const Shell& shell, QWidget* parent, const QString& name = {});

} // namespace signalbox::console
