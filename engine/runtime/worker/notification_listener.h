#pragma once

#include "signalbox/database/connection.h"
#include "signalbox/worker/event_flag.h"

#include <functional>
#include <future>

namespace signalbox {

/// Asks for notifications, and wakes the services that they concern. Behind a pooler it does nothing: polling remains.
class NotificationListener {
public:
    NotificationListener(std::string url, std::function<void()> wakeAll, std::function<void()> wakeMatcher);
    ~NotificationListener();

private:
    void listen();

    Connection m_connection;
    std::function<void()> m_wakeAll;
    std::function<void()> m_wakeMatcher;
    EventFlag m_stop;
    std::future<void> m_listening;
};

} // namespace signalbox
