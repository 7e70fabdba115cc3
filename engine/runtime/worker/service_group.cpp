#include "signalbox/worker/service_group.h"

#include "signalbox/core/errors.h"

#include <algorithm>

namespace signalbox {
namespace {

constexpr Duration shortestSleep{4};
constexpr Duration longestSleep{500};
// How long a stopping worker waits for a database that is away.
constexpr std::chrono::seconds patienceWhileStopping{4};

} // namespace

ServiceGroup::~ServiceGroup() {
    m_stopping = true;
    wakeAll();
    for (Member& member : m_members) {
        if (member.thread.joinable())
            member.thread.join();
    }
    for (Member& member : m_members)
        member.service.reset();
}

void ServiceGroup::add(std::unique_ptr<Service> service) {
    m_members.emplace_back().service = std::move(service);
}

void ServiceGroup::start(std::function<void()> onDrained) {
    m_onDrained = std::move(onDrained);
    for (Member& member : m_members)
        member.thread = std::thread([this, &member] { serve(member); });
}

void ServiceGroup::wakeAll() {
    for (const Member& member : m_members)
        member.service->wake();
}

void ServiceGroup::serve(Member& member) {
    Duration pause = shortestSleep;
    const std::string name = member.service->name();
    std::optional<std::chrono::steady_clock::time_point> giveUpAt;
    while (!giveUpAt || std::chrono::steady_clock::now() < *giveUpAt) {
        const auto began = std::chrono::steady_clock::now();
        const bool stopping = m_stopping;
        const std::int64_t progressBefore = m_progress;
        auto round = Service::Round::Busy;
        try {
            round = stopping ? member.service->finish() : member.service->work();
            m_troubles->clear(name);
            giveUpAt.reset();
        } catch (const SchemaMismatch& error) {
            m_troubles->warn("schema", error.what());
            m_stopping = true;
            m_onFatal(std::current_exception());
            if (stopping)
                return;
        } catch (const std::exception& error) {
            // While the database is away every service fails in every round, for the one reason.
            if (dynamic_cast<const DatabaseUnavailable*>(&error))
                m_troubles->warn("database", error.what());
            else
                m_troubles->standStill(name, name + " is held up: " + m_troubles->explain(error));
            if (stopping && !giveUpAt)
                giveUpAt = began + patienceWhileStopping;
            // Not the service's own sleep, which a busy neighbour or a ready socket would cut short.
            std::this_thread::sleep_for(pause);
            pause = std::min(pause * 4, longestSleep);
            member.idleAtProgress = -1;
            continue;
        }
        if (stopping && round == Service::Round::Idle)
            return;
        noteRound(member, round, progressBefore);
        if (round == Service::Round::Progress) {
            pause = shortestSleep;
        } else {
            member.service->sleep(stopping ? shortestSleep : pause);
            pause = std::min(pause * 4, longestSleep);
        }
    }
}

void ServiceGroup::noteRound(Member& member, Service::Round round, std::int64_t progressBefore) {
    if (!m_onDrained)
        return;
    if (round == Service::Round::Progress)
        ++m_progress;
    const std::int64_t now = m_progress;
    const bool idle = round == Service::Round::Idle;
    const bool wasIdle = member.idleAtProgress.exchange(idle ? progressBefore : -1) >= 0;
    if (std::ranges::all_of(m_members, [now](const Member& other) { return other.idleAtProgress == now; }))
        m_onDrained();
    else if (idle && !wasIdle)
        wakeAll();
    else if (idle && progressBefore != now &&
             std::ranges::all_of(m_members, [](const Member& other) { return other.idleAtProgress >= 0; }))
        member.service->wake();
}

} // namespace signalbox
