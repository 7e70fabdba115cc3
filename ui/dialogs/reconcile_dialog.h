#pragma once

#include "signalbox/oversight/reconciling/log_lines.h"
#include "ui/shell/shell.h"

namespace signalbox::console {

/// Without a channel it begins with the one that has the most ambiguous deliveries.
void askToReconcile(const Shell& shell, QWidget* parent, const std::string& channel,
                    const std::vector<LogSource>& logs = {});

/// Files or text that are dropped or pasted on the page open that dialog.
void takeLogsDroppedOn(const Shell& shell, QWidget* page, const std::function<std::string()>& channel);

} // namespace signalbox::console
