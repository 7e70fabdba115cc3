#include "signalbox/worker/notification_listener.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"
#include "signalbox/database/connection.h"

namespace signalbox {

NotificationListener::NotificationListener(std::string url, std::function<void()> wake)
    : m_connection(std::move(url)), m_wake(std::move(wake)), m_thread([this] {
          do {
              try {
                  return listen();
              } catch (const Error& error) {
                  log::debug("not listening for notifications: {}", error.what());
              }
          } while (!m_stop.wait(std::chrono::milliseconds(500)));
      }) {}

NotificationListener::~NotificationListener() {
    m_stop.raise();
    m_connection.cutOff();
    m_thread.join();
}

void NotificationListener::listen() {
    // The pause bounds how often emitters pay for NOTIFY.
    constexpr Duration pauseAfterNotification{5};
    if (m_connection.isPooled())
        return m_connection.cutOff();
    do {
        // LISTEN each time, as the connection may be a new one. An emitter that lowered the flag and rolled
        // back has notified nobody, which is why the flag is also raised again every second.
        m_connection.script("listen signalbox; select setval('signalbox.worker_is_idle', 1)");
        m_wake();
        if (m_connection.waitForNotification(std::chrono::seconds(1), m_stop.descriptor()))
            m_wake();
    } while (!m_stop.wait(pauseAfterNotification));
}

} // namespace signalbox
