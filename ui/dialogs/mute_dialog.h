#pragma once

#include "signalbox/oversight/queries/mutes.h"
#include "ui/shell/shell.h"

namespace signalbox::console {

void askToMute(const Shell& shell, QWidget* parent, const std::string& channel);
/// `mutes` are those of one channel.
void askToUnmute(const Shell& shell, QWidget* parent, const std::vector<MuteRow>& mutes);

} // namespace signalbox::console
