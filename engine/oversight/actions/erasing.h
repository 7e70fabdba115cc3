#pragma once

#include "signalbox/oversight/actions/bulk_action.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/subjects.h"

namespace signalbox {

/// Erases all that is about someone. It finds its rows itself, so its one target is `targetsOf(subject)`.
BulkAction eraseAboutAction(const Subject& subject);
Targets targetsOf(const Subject& subject);

/// Erases one field of events, with every copy of its value.
ListAction<EventFilter> eraseFieldAction(const std::string& field);
/// The events of `filter` that still have the field. Reading them throws if it is no field of theirs.
EventFilter havingField(EventFilter filter, const std::string& field);

} // namespace signalbox
