#include "signalbox/worker/event_flag.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <system_error>

namespace signalbox {

EventFlag::EventFlag() : m_descriptor(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (m_descriptor < 0)
        throw std::system_error(errno, std::generic_category(), "eventfd");
}

EventFlag::~EventFlag() {
    close(m_descriptor);
}

void EventFlag::raise() const {
    eventfd_write(m_descriptor, 1);
}

void EventFlag::lower() const {
    eventfd_t count = 0;
    eventfd_read(m_descriptor, &count);
}

bool EventFlag::wait(Duration timeout) const {
    pollfd flag{m_descriptor, POLLIN, 0};
    return poll(&flag, 1, static_cast<int>(timeout.count())) > 0;
}

} // namespace signalbox
