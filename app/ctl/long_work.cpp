#include "app/ctl/long_work.h"

#include <unistd.h>

#include <csignal>
#include <iostream>
#include <utility>

namespace signalbox::ctl {
namespace {

std::atomic<const std::function<void()>*> stopAction = nullptr;

void handleStopSignalsWith(void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

} // namespace

StopSignals::StopSignals(std::function<void()> onStop) : m_onStop(std::move(onStop)) {
    stopAction = &m_onStop;
    handleStopSignalsWith([](int) {
        if (const auto* action = stopAction.load())
            (*action)();
    });
}

StopSignals::~StopSignals() {
    handleStopSignalsWith(SIG_DFL);
    stopAction = nullptr;
}

LongWork::LongWork() : Progress(std::bind_front(&LongWork::show, this)), m_onTerminal(isatty(STDERR_FILENO) != 0) {}

void LongWork::show(std::int64_t done, std::int64_t total, const std::string& text) {
    const auto now = std::chrono::steady_clock::now();
    if (now - m_shownAt < std::chrono::milliseconds(m_onTerminal ? 200 : 5000))
        return;
    m_shownAt = now;
    clearLine();
    std::cerr << (total > 0 ? std::to_string(100 * done / total) + "%, " : "") + text + (m_onTerminal ? "" : "\n");
    m_visible = m_onTerminal;
}

void LongWork::clearLine() {
    if (std::exchange(m_visible, false))
        std::cerr << "\r\x1b[K";
}

} // namespace signalbox::ctl
