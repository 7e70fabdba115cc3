#pragma once

#include "signalbox/oversight/actions/bulk_action.h"
#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void askAboutRows(const Shell& shell, QWidget* parent, const BulkAction& action, const Targets& targets);

/// It runs in the background, and gives nothing if it was stopped.
using TargetSearch = std::function<std::optional<Targets>(Reader&, Progress&)>;
/// First finds the rows. Those that come later are not touched.
void askAboutMatching(const Shell& shell, QWidget* parent, const BulkAction& action, const TargetSearch& search);

} // namespace signalbox::console
