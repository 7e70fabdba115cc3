#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string>

namespace signalbox {

/// What long work and whoever waits for it know of each other.
class Progress {
public:
    /// `total` is 0 if it is not known.
    using Listener = std::function<void(std::int64_t done, std::int64_t total, const std::string& text)>;

    explicit Progress(Listener listener = {}) : m_listener(std::move(listener)) {}

    /// From any thread, or a signal handler.
    void requestStop() { m_stop = true; }
    bool stopRequested() const { return m_stop; }

    /// Reports that come faster than they can be read are dropped.
    void report(std::int64_t done, std::int64_t total, const std::string& text = {}) {
        const auto now = std::chrono::steady_clock::now();
        if (!m_listener || now - m_lastReport < std::chrono::milliseconds(50))
            return;
        m_lastReport = now;
        m_listener(done, total, text);
    }

private:
    Listener m_listener;
    std::atomic<bool> m_stop = false;
    std::chrono::steady_clock::time_point m_lastReport;
};

} // namespace signalbox
