#pragma once

#include "signalbox/worker/services/service.h"

#include <memory>

namespace signalbox {

/// Asks the receivers of channels with `verify` about ambiguous effects. No channel waits for another.
std::unique_ptr<Service> makeVerifyService(const WorkerContext& context);

} // namespace signalbox
