#pragma once

#include "signalbox/oversight/reconciling/log_lines.h"

#include <QWidget>

namespace signalbox::console {

/// Calls `take` with the files or the text that are dropped on the widget, or pasted while no field has the keyboard.
void acceptLogs(QWidget* widget, const std::function<void(const std::vector<LogSource>&)>& take);

/// Empty if the clipboard has neither files nor text.
std::vector<LogSource> logsOnClipboard();

} // namespace signalbox::console
