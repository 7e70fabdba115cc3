#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

/// Whichever of the two changes it.
void askToPauseOrResume(const Shell& shell, QWidget* parent, const ChannelRow& channel);
void askToPauseOrResume(const Shell& shell, QWidget* parent, const QueueRow& queue);

} // namespace signalbox::console
