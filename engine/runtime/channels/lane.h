#pragma once

#include "signalbox/channels/transfers.h"

#include <functional>
#include <mutex>
#include <thread>

namespace signalbox {

/// Transfers on a thread of their own, so that they go on while their owner waits for the database.
class Lane {
public:
    /// `onFinished` is called on the lane's thread when there is something for `takeFinished`.
    explicit Lane(std::function<void()> onFinished);
    ~Lane();

    void start(Transfer transfer);
    std::vector<FinishedTransfer> takeFinished();

private:
    void run();

    std::function<void()> m_onFinished;
    Transfers m_transfers;
    std::mutex m_mutex;
    std::vector<Transfer> m_waiting;
    std::vector<FinishedTransfer> m_finished;
    std::atomic<bool> m_stopping = false;
    std::thread m_thread;
};

} // namespace signalbox
