#pragma once

#include "signalbox/actions/operator.h"
#include "signalbox/actions/report.h"

namespace signalbox::console {

struct FileImport {
    std::string event;
    std::string path;
    std::string dedupeField;

    Report operator()(const Operator& actor, Progress& progress) const;
};

} // namespace signalbox::console
