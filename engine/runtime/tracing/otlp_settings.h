#pragma once

#include "signalbox/channels/attempt.h"
#include "signalbox/core/json.h"

namespace signalbox {

/// What the OTEL_… variables say about exporting spans.
struct OtlpSettings {
    /// To the collector, without its body.
    Request request;
    Json resource;
    double ratio = 1;
    bool followsParent = true;

    /// None if no endpoint is set, or exporting is switched off. As OpenTelemetry asks, a value that cannot be read
    /// is logged and passed over.
    static std::optional<OtlpSettings> fromEnvironment();
};

} // namespace signalbox
