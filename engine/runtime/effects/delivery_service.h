#pragma once

#include "signalbox/worker/services/service.h"

namespace signalbox {

/// The service that claims effects, sends them and records what came of it.
std::unique_ptr<Service> makeDeliveryService(const WorkerContext& context);

} // namespace signalbox
