#include "models/status/overview.h"

#include <algorithm>

namespace signalbox::console {

const OpenWorkRow* Overview::slowest() const {
    const auto found = std::ranges::max_element(
        openWork, {}, [](const OpenWorkRow& work) { return std::pair(work.isBacklog, work.oldest); });
    return found != openWork.end() && found->isBacklog ? &*found : nullptr;
}

QString Overview::headline() const {
    if (findings.empty())
        return livingWorkers() == 0 ? "No worker is running. Nothing is due." : "Everything is moving";
    if (findings.front().kind == FindingKind::NotAdopted)
        return "This database may have gone back in time, so nothing is sent";
    if (findings.front().kind == FindingKind::NoWorker)
        return "No worker is running, so nothing moves";

    QStringList failing;
    for (const FindingRow& finding : findings) {
        if (finding.level == Verdict::Failing)
            failing.append(finding.subject.empty() ? "the engine" : shortened(toQString(finding.subject), 30));
    }
    failing.removeDuplicates();
    const qint64 awaiting = std::ranges::count(findings, Verdict::Attention, &FindingRow::level);
    const QString needs = countOf(awaiting, "thing needs", "things need") + " you";
    if (failing.isEmpty())
        return needs + (livingWorkers() == 0 ? ", and no worker is running" : "");
    const QString more = failing.size() > 3 ? " and " + formatCount(failing.size() - 3) + " more" : "";
    return "Failing: " + failing.mid(0, 3).join(", ") + more + (awaiting > 0 ? "  ·  " + needs : "");
}

Tone Overview::tone() const {
    return findings.empty() && livingWorkers() == 0 ? Tone::Info : toneOf(verdict());
}

} // namespace signalbox::console
