#pragma once

#include "ui/shell/shell.h"

namespace signalbox::console {

/// Asks whether the database was restored or moved, and lets it send again.
void askToAdopt(const Shell& shell, QWidget* parent);

} // namespace signalbox::console
