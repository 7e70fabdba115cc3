#pragma once

#include "signalbox/effects/request_preview.h"
#include "ui/dialogs/action_dialog.h"

namespace signalbox::console {

/// Turns a form as it stands into what can make its trial for an event, away from the GUI thread. Either may throw.
using TrialMaker = std::function<Trial(const Database&, const EventId&)>;

/// Adds a row that shows the request which the form would send for a stored event. `usualEvent` gives the name to
/// take while the user has typed none.
void addPreviewField(ActionDialog& dialog, std::function<TrialMaker()> read, std::function<QString()> usualEvent = {});

} // namespace signalbox::console
