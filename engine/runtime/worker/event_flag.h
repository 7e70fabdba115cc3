#pragma once

#include "signalbox/core/time.h"

namespace signalbox {

/// A flag that can be raised from a signal handler, and waited for beside a socket.
class EventFlag {
public:
    EventFlag();
    ~EventFlag();
    EventFlag(const EventFlag&) = delete;
    EventFlag& operator=(const EventFlag&) = delete;

    void raise() const;
    void lower() const;
    /// Whether it is raised, now or within `timeout`.
    bool wait(Duration timeout) const;
    int descriptor() const { return m_descriptor; }

private:
    int m_descriptor;
};

} // namespace signalbox
