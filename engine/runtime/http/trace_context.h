#pragma once

#include "signalbox/http/message.h"

namespace signalbox::http {

/// Empty unless it is a valid W3C traceparent. As signalbox.trace_of.
std::string traceIdOf(std::string_view traceparent);

/// `metadata` with these as `traceparent` and `tracestate`. Invalid ones are left out, as the specification asks.
Json withTraceContext(Json metadata, const std::string& traceparent, const std::string& tracestate);
Json withTraceContext(Json metadata, const Request& request);

} // namespace signalbox::http
