#pragma once

#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/actions/report.h"
#include "signalbox/oversight/importing/event_import.h"

namespace signalbox::console {

struct FileImport {
    std::string event;
    std::string path;
    ImportOptions reading;

    Report operator()(const Operator& actor, Progress& progress) const;
    /// The first events that it would store and the first lines that it would refuse, or why it cannot read the file.
    std::string preview(const Operator& actor) const;
};

} // namespace signalbox::console
