#pragma once

#include "signalbox/oversight/queries/reader.h"

namespace signalbox {

/// An `about` for each event name, from the ids that the latest events of several names share: orderId, order_id and
/// order.id are all an order. It leaves out the events that a program or the engine defines. Inside a snapshot.
Json proposedAbout(Reader& reader);

} // namespace signalbox
