#pragma once

#include "signalbox/oversight/traces/trace.h"
#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

/// It runs in the background, and returns the number of rows, or nothing if it was stopped.
using RowWriter = std::function<std::optional<qint64>(const Operator&, const QString& path, Progress&)>;

void askToExport(const Shell& shell, QWidget* parent, const QString& name, const RowWriter& write,
                 const QString& title = "Export");
/// As one HTML page.
void askToSaveTrace(const Shell& shell, QWidget* parent, const Trace& trace);
/// By default the latest revision.
void askToExportDefinitions(const Shell& shell, QWidget* parent, std::optional<int> revision = {});

} // namespace signalbox::console
