#pragma once

#include "signalbox/oversight/actions/bulk_action.h"
#include "signalbox/oversight/queries/events.h"

namespace signalbox {

/// With a channel, it does only what is missing there. Its targets come newest first, as their list does.
ListAction<EventFilter> replayAction(const std::optional<std::string>& channel = {});
ListAction<EventFilter> retryDispatchAction();
ListAction<EventFilter> discardDispatchAction();

/// What a replay does with deliveries or executions like this one, in words that follow their number.
Report::Line lineOfReplay(const ReplayItem& item, const ReplayOptions& options);

} // namespace signalbox
