#include "signalbox/worker/services/service.h"

namespace signalbox {

void Service::sleep(Duration longest) {
    std::unique_lock lock(m_mutex);
    m_wakeUp.wait_for(lock, longest, [this] { return m_woken; });
    m_woken = false;
}

void Service::wake() {
    {
        const std::lock_guard lock(m_mutex);
        m_woken = true;
    }
    m_wakeUp.notify_one();
}

} // namespace signalbox
