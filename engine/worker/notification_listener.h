#pragma once

#include "signalbox/database/connection.h"
#include "signalbox/worker/event_flag.h"

#include <functional>
#include <thread>

namespace signalbox {

/// Asks emitters to notify, and calls `wake` when one has. Behind a pooler it does nothing: polling remains.
class NotificationListener {
public:
    NotificationListener(std::string url, std::function<void()> wake);
    ~NotificationListener();

private:
    void listen();

    Connection m_connection;
    std::function<void()> m_wake;
    EventFlag m_stop;
    std::thread m_thread;
};

} // namespace signalbox
