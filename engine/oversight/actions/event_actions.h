#pragma once

#include "signalbox/oversight/actions/bulk_action.h"
#include "signalbox/oversight/queries/events.h"

namespace signalbox {

/// With a channel, it does only what is missing there. Its targets come newest first, as their list does.
ListAction<EventFilter> replayAction(const std::optional<std::string>& channel = {});
ListAction<EventFilter> retryDispatchAction();
ListAction<EventFilter> discardDispatchAction();

} // namespace signalbox
