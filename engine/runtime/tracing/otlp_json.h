#pragma once

#include "signalbox/core/json.h"
#include "signalbox/database/result.h"

namespace signalbox {

/// A row of signalbox.take_spans as OTLP's JSON has it.
std::string otlpSpan(const Row& span);
/// The body of an export. `spans` have commas between them.
std::string otlpExport(const Json& resource, const std::string& spans);

} // namespace signalbox
