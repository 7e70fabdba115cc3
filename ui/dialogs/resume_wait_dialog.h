#pragma once

#include "signalbox/oversight/queries/executions.h"
#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

void askToResumeWait(const Shell& shell, QWidget* parent, const WaitRow& wait, const std::optional<EventId>& chosen);

} // namespace signalbox::console
