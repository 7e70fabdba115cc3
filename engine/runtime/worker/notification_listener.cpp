#include "signalbox/worker/notification_listener.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"
#include "signalbox/database/connection.h"

namespace signalbox {

NotificationListener::NotificationListener(std::string url, std::function<void()> wakeAll,
                                           std::function<void()> wakeMatcher)
    : m_connection(std::move(url)), m_wakeAll(std::move(wakeAll)), m_wakeMatcher(std::move(wakeMatcher)),
      m_listening(std::async(std::launch::async, [this] {
          do {
              try {
                  return listen();
              } catch (const Error& error) {
                  log::debug("not listening for notifications: {}", error.what());
              }
          } while (!m_stop.wait(std::chrono::milliseconds(500)));
      })) {}

NotificationListener::~NotificationListener() {
    m_stop.raise();
    // It may be connecting, and so have no socket yet.
    do
        m_connection.cutOff();
    while (m_listening.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready);
}

void NotificationListener::listen() {
    // The pause bounds how often emitters pay for NOTIFY. It grows in a stream, which keeps the services awake by
    // itself.
    constexpr Duration shortestPause{5};
    constexpr Duration longestPause{40};
    if (m_connection.isPooled())
        return m_connection.cutOff();
    Duration pause = shortestPause;
    do {
        // LISTEN each time, as the connection may be a new one. An emitter that lowered the flag and rolled
        // back has notified nobody, which is why the flag is also raised again every second.
        m_connection.script("listen signalbox; select setval('signalbox.worker_is_idle', 1)");
        m_wakeAll();
        const auto since = std::chrono::steady_clock::now();
        for (const std::string& payload : m_connection.waitForPayloads(std::chrono::seconds(1), m_stop.descriptor()))
            (payload == "events" ? m_wakeMatcher : m_wakeAll)();
        const bool isStream = std::chrono::steady_clock::now() - since < Duration(2);
        pause = isStream ? std::min(2 * pause, longestPause) : shortestPause;
    } while (!m_stop.wait(pause));
}

} // namespace signalbox
