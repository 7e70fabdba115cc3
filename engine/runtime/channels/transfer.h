#pragma once

#include "signalbox/channels/attempt.h"

#include <atomic>
#include <memory>

namespace signalbox {

using SendClock = std::chrono::steady_clock;
/// No request begins after this time. Renewing the lease moves it.
using LeaseEnd = std::atomic<SendClock::time_point>;

struct Transfer {
    /// The caller's, to know the reply by.
    std::int64_t number = 0;
    Request request;
    std::shared_ptr<LeaseEnd> leaseEnd;
};

struct FinishedTransfer {
    std::int64_t number = 0;
    Reply reply;
};

} // namespace signalbox
