#pragma once

#include "signalbox/core/time.h"

#include <condition_variable>
#include <memory>
#include <mutex>

namespace signalbox {

/// Bytes that threads reserve before they use them. One that needs more than all gets all.
class MemoryBudget {
public:
    /// The bytes are free again when it is destroyed.
    using Reservation = std::shared_ptr<void>;

    explicit MemoryBudget(std::size_t bytes) : m_total(bytes), m_free(bytes) {}

    /// Null if there is no room within `patience`.
    Reservation reserve(std::size_t bytes, Duration patience);

private:
    std::size_t m_total;
    std::size_t m_free;
    std::mutex m_mutex;
    std::condition_variable m_freed;
};

/// What one parsed copy of this JSON takes, roughly.
std::size_t parsedSize(std::string_view json);

} // namespace signalbox
