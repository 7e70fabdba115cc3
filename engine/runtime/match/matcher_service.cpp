#include "signalbox/match/matcher_service.h"

#include <thread>

namespace signalbox {
namespace {

constexpr std::chrono::seconds calmBeforeLeavingLanes{30};
// Once may be a busy server.
constexpr int refusalsBeforeGivingUp = 3;
constexpr int trickle = 8;
constexpr int backlog = 500;

} // namespace

std::string MatcherService::Lane::title() const {
    return kind == "dispatch"    ? "dispatch of " + event
           : kind == "schedules" ? "running schedules"
           : kind == "timers"    ? "running debounces and fallbacks"
           : kind == "look_back" ? "the look-back of waits"
                                 : "timing waits out";
}

Service::Round MatcherService::work() {
    if (std::chrono::steady_clock::now() < m_inLanesUntil)
        return workLanes();
    for (const auto& [title, size] : std::exchange(m_sizes, {}))
        m_context.troubles->clear(title);
    m_turnsLeft.clear();
    return workAll();
}

Service::Round MatcherService::workAll() {
    try {
        // The limit is 3 s, or the server's own if that is shorter. It ends with the statements' transaction.
        const Result done = m_context.database.connection()->lastResultOf(
            "set transaction isolation level read committed; select signalbox.begin_matching(3000); select "
            "signalbox.run_matcher()");
        return roundOf(done);
    } catch (const Error& error) {
        if (!isAboutTheBatch(error) && !isLockConflict(error))
            throw;
        m_context.troubles->warn("lanes", "dispatch goes on in smaller batches, one event name at a time: " +
                                              m_context.troubles->explain(error));
        m_inLanesUntil = std::chrono::steady_clock::now() + calmBeforeLeavingLanes;
        return Round::Progress;
    }
}

// One lane a round, so that a stop does not wait for all of them.
Service::Round MatcherService::workLanes() {
    if (m_turnsLeft.empty()) {
        for (const Row row : m_context.database.query("select * from signalbox.matcher_lanes()"))
            m_turnsLeft.push_back({row["kind"].text(), row["name"].text(), row["head"].text()});
        m_bestOfTurns = Round::Idle;
    }
    if (m_turnsLeft.empty())
        return Round::Idle;
    const Lane lane = m_turnsLeft.back();
    m_turnsLeft.pop_back();
    m_bestOfTurns = std::min(m_bestOfTurns, workLane(lane));
    if (m_turnsLeft.empty())
        return m_bestOfTurns;
    wake();
    return m_bestOfTurns == Round::Progress ? Round::Progress : Round::Busy;
}

Service::Round MatcherService::workLane(const Lane& lane) {
    const std::string title = lane.title();
    BatchSize& size = m_sizes.try_emplace(title, 1000, 16).first->second;
    Troubles& troubles = *m_context.troubles;
    try {
        const Result done = size.run([&](int limit) {
            return m_context.database.query("select signalbox.run_matcher_lane($1, $2, $3)", lane.kind, lane.event,
                                            limit);
        });
        if (size.isSlow() && !done.value().isNull())
            m_inLanesUntil = std::chrono::steady_clock::now() + calmBeforeLeavingLanes;
        troubles.clear(title);
        return roundOf(done);
    } catch (const Error& error) {
        if (!isAboutTheBatch(error) && !isLockConflict(error))
            throw;
        m_inLanesUntil = std::chrono::steady_clock::now() + calmBeforeLeavingLanes;
        troubles.standStill(title, title + " is held up: " + troubles.explain(error));
        if (size.refusalsAlone() < refusalsBeforeGivingUp)
            return Round::Busy;
        const Result culprit =
            m_context.database.query("select signalbox.give_up_matching($1, $2, $3, $4)", lane.kind, lane.event,
                                     lane.head, std::string("it cannot be matched even alone: ") + error.what());
        if (!culprit.value().isNull())
            troubles.warn("given up",
                          culprit.value().text() + " has failed, so that the rest can go on: " + error.what());
        size = BatchSize(1000, 1);
        troubles.clear(title);
        return Round::Progress;
    }
}

Service::Round MatcherService::roundOf(const Result& done) const {
    if (done.value().isNull()) {
        // With no holder to name, other workers are just busy.
        if (const std::string holders = m_context.troubles->lockHolders(); !holders.empty())
            m_context.troubles->warn("matcher lock", "dispatch waits for its lock" + holders);
        return Round::Busy;
    }
    if (done.value().integer() == 0)
        return Round::Idle;
    m_context.wakeAll();
    // Little came, so the next round would find nothing, and only take a processor from those just woken.
    if (done.value().integer() <= trickle)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    // A stream. Each round costs every later stage a round too, so fewer and larger ones get more done.
    else if (done.value().integer() < backlog && !m_context.isDraining)
        std::this_thread::sleep_for(std::min(Duration(done.value().integer()), Duration(20)));
    return Round::Progress;
}

} // namespace signalbox
