#pragma once

#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/actions/report.h"

namespace signalbox {

/// Sends a test message, and waits up to half a minute for what becomes of it. Its tone is good only if the message
/// was delivered, and the key of its one line is {effect_key, status}.
Report testChannel(const Operator& actor, Reader& reader, const std::string& channel, const std::string& text,
                   Progress& progress);

} // namespace signalbox
