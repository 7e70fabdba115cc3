#pragma once

#include "signalbox/events/client.h"
#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

/// For a schedule that is set at run time: a new one, or with a name the one that `present` is.
void askToSetSchedule(const Shell& shell, QWidget* parent, const Schedule& present = {});
void askToRemoveSchedule(const Shell& shell, QWidget* parent, const std::string& name);

} // namespace signalbox::console
