#include "models/session/alert_memory.h"

namespace signalbox::console {

std::optional<Alert> AlertMemory::take(const QString& database, const Health& health, Time now) {
    constexpr std::chrono::minutes memory{5};
    if (health.standing == Standing::Connecting)
        return std::nullopt;
    // While it cannot be read, nothing is known to have ended.
    if (health.standing != Standing::Offline)
        m_causes.removeIf([&](const auto& cause) { return now - cause.value() > memory; });
    const auto isNew = [&](const QString& cause) {
        const bool isKnown = m_causes.contains(cause);
        m_causes.insert(cause, now);
        return !isKnown;
    };
    if (health.standing == Standing::Offline) {
        for (Time& seen : m_causes)
            seen = now;
        if (!isNew("offline") || !m_standing)
            return std::nullopt;
        return Alert{database, database + ": the connection is lost", health.problem, health.place()};
    }

    const std::optional<Standing> before = std::exchange(m_standing, health.standing);
    if (health.standing == Standing::NoWorker && isNew("no worker") && before == Standing::Ok)
        return Alert{database, database + ": no worker is running", "Nothing is due yet.", health.place()};
    std::vector<FindingRow> news;
    for (const FindingRow& finding : health.findings) {
        if (isNew(toQString(finding.id)) && before &&
            (finding.level == Verdict::Failing || before != Standing::Failing))
            news.push_back(finding);
    }
    if (news.empty())
        return std::nullopt;
    const QString others = news.size() > 1 ? " And " + countOf(std::ssize(news) - 1, "other finding") + '.' : "";
    return Alert{database, database + (news.front().level == Verdict::Failing ? " is failing" : " needs attention"),
                 shortened(toQString(news.front().message), 300) + '.' + others, news.front().place()};
}

} // namespace signalbox::console
