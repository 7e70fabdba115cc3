#pragma once

#include "signalbox/worker/services/service.h"

#include <atomic>
#include <deque>
#include <thread>

namespace signalbox {

/// Runs services, each on its own thread, and can tell when all of them have run out of work.
class ServiceGroup {
public:
    /// `onFatal` gets an error that no waiting will mend.
    ServiceGroup(std::shared_ptr<Troubles> troubles, std::function<void(std::exception_ptr)> onFatal)
        : m_troubles(std::move(troubles)), m_onFatal(std::move(onFatal)) {}
    /// Lets every service finish, then destroys them in the order in which they were added.
    ~ServiceGroup();

    /// Before `start`.
    void add(std::unique_ptr<Service> service);
    /// `onDrained` may be empty. It is called once each service has found nothing to do since the last progress of any.
    void start(std::function<void()> onDrained);
    void wakeAll();

private:
    struct Member {
        std::unique_ptr<Service> service;
        std::thread thread;
        std::atomic<std::int64_t> idleAtProgress = -1;
    };

    void serve(Member& member);
    void noteRound(Member& member, Service::Round round, std::int64_t progressBefore);

    std::shared_ptr<Troubles> m_troubles;
    std::function<void(std::exception_ptr)> m_onFatal;
    std::function<void()> m_onDrained;
    std::deque<Member> m_members;
    std::atomic<std::int64_t> m_progress = 0;
    std::atomic<bool> m_stopping = false;
};

} // namespace signalbox
