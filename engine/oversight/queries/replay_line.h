#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/replay/replay.h"

namespace signalbox {

/// What a replay does with some deliveries or executions, in words that follow their number.
struct ReplayLine {
    std::string text;
    Link rows;
};

ReplayLine lineOfReplay(const ReplayItem& item, const ReplayOptions& options);

} // namespace signalbox
