#pragma once

#include "models/tables/column.h"
#include "signalbox/oversight/queries/problems.h"
#include "ui/pages/page.h"

namespace signalbox::console {

/// What the Problems page and a channel's page share.

ColumnsOf<ProblemRow> problemColumns(bool forOneChannel);

/// Those that fit the current problem show, and the one that fits best is the primary button.
QList<Page::Command> problemCommands(const Shell& shell, QWidget* parent,
                                     const std::function<std::optional<ProblemRow>()>& current);

} // namespace signalbox::console
