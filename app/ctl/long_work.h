#pragma once

#include "signalbox/oversight/queries/progress.h"

namespace signalbox::ctl {

/// While this lives, SIGINT and SIGTERM call `onStop`, from their handler, instead of ending the process.
/// A second signal ends it after all.
class StopSignals {
public:
    explicit StopSignals(std::function<void()> onStop);
    ~StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;

private:
    std::function<void()> m_onStop;
};

/// Progress that Ctrl+C stops. On a terminal it is one line that is written over; in a log a line every five seconds.
class LongWork : public Progress {
public:
    LongWork();
    ~LongWork() { clearLine(); }

    /// Before anything else is printed.
    void clearLine();

private:
    void show(std::int64_t done, std::int64_t total, const std::string& text);

    bool m_onTerminal;
    bool m_visible = false;
    std::chrono::steady_clock::time_point m_shownAt = std::chrono::steady_clock::now();
    StopSignals m_signals{[this] { requestStop(); }};
};

} // namespace signalbox::ctl
