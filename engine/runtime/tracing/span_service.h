#pragma once

#include "signalbox/worker/services/service.h"

namespace signalbox {

/// Exports the spans that the database has queued. Null unless the environment names a collector.
std::unique_ptr<Service> makeSpanService(const WorkerContext& context);

} // namespace signalbox
