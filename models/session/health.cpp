#include "models/session/health.h"

namespace signalbox::console {

Health Health::of(std::vector<FindingRow> findings, bool hasWorkers) {
    if (findings.empty())
        return {hasWorkers ? Standing::Ok : Standing::NoWorker};
    const Standing standing = findings.front().level == Verdict::Failing ? Standing::Failing : Standing::Attention;
    return {standing, {}, std::move(findings)};
}

QString Health::word() const {
    return QStringList{"OK", "Connecting", "No worker", "Attention", "Offline", "Failing"}.at(
        static_cast<int>(standing));
}

Tone Health::tone() const {
    using enum Tone;
    return std::array{Good, Neutral, Info, Warning, Bad, Bad}.at(static_cast<std::size_t>(standing));
}

QString Health::cause() const {
    if (standing == Standing::NoWorker)
        return "nothing is due";
    return findings.empty() ? problem : toQString(findings.front().message);
}

Link Health::place() const {
    return findings.empty() ? Link(OverviewPlace{}) : findings.front().place();
}

} // namespace signalbox::console
