#pragma once

#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/actions/report.h"

namespace signalbox::console {

struct FileImport {
    std::string event;
    std::string path;
    std::string dedupeField;

    Report operator()(const Operator& actor, Progress& progress) const;
};

} // namespace signalbox::console
