#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

/// These show the changes first.
void askToApplyFile(const Shell& shell, QWidget* parent);
void askToRemoveDefinition(const Shell& shell, QWidget* parent, DefinitionKind kind, const QString& name);

} // namespace signalbox::console
