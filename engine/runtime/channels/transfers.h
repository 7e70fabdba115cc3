#pragma once

#include "signalbox/channels/access_tokens.h"

#include <memory>

namespace signalbox {

class CurlTransfer;

/// How many sends a worker has under way at most. One can take three descriptors, and a listener needs its own.
int mostSendsAtOnce();

/// Any number of requests under way on one thread, over connections that are kept alive.
class Transfers {
public:
    Transfers();
    ~Transfers();
    Transfers(const Transfers&) = delete;
    Transfers& operator=(const Transfers&) = delete;

    void start(Transfer transfer);
    /// Reads and writes what it can, and returns the transfers that ended or ran out of time.
    std::vector<FinishedTransfer> advance();
    /// Returns when there is work for `advance`, after `wake`, or after `longest`.
    void wait(Duration longest);
    /// May be called from any thread.
    void wake();

private:
    void putOnTheWire(Transfer transfer);

    AccessTokens m_tokens{[this](Transfer transfer) { putOnTheWire(std::move(transfer)); }};
    void* m_multi;
    std::vector<std::unique_ptr<CurlTransfer>> m_active;
    std::vector<std::unique_ptr<CurlTransfer>> m_spare;
};

} // namespace signalbox
