#include "signalbox/channels/lane.h"

#include <algorithm>
#include <csignal>
#include <utility>

namespace signalbox {

Lane::Lane(std::function<void()> onFinished) : m_onFinished(std::move(onFinished)), m_thread([this] { run(); }) {}

Lane::~Lane() {
    m_stopping = true;
    m_transfers.wake();
    m_thread.join();
}

void Lane::start(Transfer transfer) {
    std::unique_lock lock(m_mutex);
    m_waiting.push_back(std::move(transfer));
    const bool isFirst = m_waiting.size() == 1;
    lock.unlock();
    if (isFirst)
        m_transfers.wake();
}

std::vector<FinishedTransfer> Lane::takeFinished() {
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_finished, {});
}

void Lane::run() {
    // OpenSSL may write to a connection that its peer has closed, and that must not end the program.
    sigset_t brokenPipe;
    sigemptyset(&brokenPipe);
    sigaddset(&brokenPipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &brokenPipe, nullptr);

    while (!m_stopping) {
        std::unique_lock lock(m_mutex);
        std::vector<Transfer> waiting = std::exchange(m_waiting, {});
        lock.unlock();
        for (Transfer& transfer : waiting)
            m_transfers.start(std::move(transfer));

        if (std::vector<FinishedTransfer> finished = m_transfers.advance(); !finished.empty()) {
            lock.lock();
            std::ranges::move(finished, std::back_inserter(m_finished));
            lock.unlock();
            m_onFinished();
        }
        m_transfers.wait(std::chrono::minutes(1));
    }
}

} // namespace signalbox
