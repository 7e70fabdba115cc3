#pragma once

#include "ui/shell/shell.h"

#include <QWidget>

namespace signalbox::console {

/// Whichever of the two changes it.
void askToPauseOrResume(const Shell& shell, QWidget* parent, const ChannelRow& channel);
void askToPauseOrResume(const Shell& shell, QWidget* parent, const QueueRow& queue);
/// For a page that has only its name. Nothing happens if it is no longer paused.
void askToResumeChannel(const Shell& shell, QWidget* parent, const std::string& name);

} // namespace signalbox::console
