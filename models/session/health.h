#pragma once

#include "models/common/wording.h"
#include "signalbox/oversight/queries/health.h"

namespace signalbox::console {

/// How a database stands as the console sees it, from the best to the worst. What cannot be seen is never taken for ok.
enum class Standing { Ok, Connecting, NoWorker, Attention, Offline, Failing };

struct Health {
    Standing standing = Standing::Connecting;
    /// Why it is offline.
    QString problem = {};
    /// The worst first.
    std::vector<FindingRow> findings = {};

    static Health of(std::vector<FindingRow> findings, bool hasWorkers);

    /// "OK", "Failing".
    QString word() const;
    Tone tone() const;
    /// The worst that is wrong, in a sentence. Empty if nothing is.
    QString cause() const;
    /// Where to look first.
    Link place() const;
};

} // namespace signalbox::console
