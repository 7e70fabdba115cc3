#pragma once

#include <algorithm>
#include <chrono>

namespace signalbox {

/// While someone holds an old snapshot, a scan from the start of a queue steps over every row that was taken since.
/// This keeps such scans to a tenth of a service's time. Between them the service looks only from where it was.
class ScanPacer {
public:
    using Clock = std::chrono::steady_clock;

    /// A worker that drains must know that nothing is left, so it always scans.
    explicit ScanPacer(bool isDraining) : m_isDraining(isDraining) {}

    bool isDue(Clock::time_point now = Clock::now()) const { return m_isDraining || now >= m_dueAt; }

    /// Whether a scan that is due should drop the marks of earlier ones. In a backlog the head of the queue is
    /// thousands of rows that are taken already, so only some scans step over them.
    bool startsOver(bool isInBacklog, Clock::time_point now) {
        if (isInBacklog && now - m_startedOverAt < marksLast)
            return false;
        m_startedOverAt = now;
        return true;
    }

    /// A statement that scanned from the start has ended, having handled `rows`.
    void scanned(Clock::time_point startedAt, int rows, Clock::time_point now = Clock::now()) {
        const Clock::duration took = now - startedAt;
        const bool wasWorthIt = took <= forFree + rows * forEachRow;
        m_dueAt = wasWorthIt ? now : now + std::min<Clock::duration>(9 * took, longestPause);
    }

private:
    static constexpr std::chrono::milliseconds marksLast{200};
    static constexpr std::chrono::milliseconds forFree{5};
    static constexpr std::chrono::microseconds forEachRow{200};
    /// How late a row is found that came due behind the service, such as one whose transaction took long to commit.
    static constexpr std::chrono::seconds longestPause{5};

    bool m_isDraining;
    Clock::time_point m_dueAt;
    Clock::time_point m_startedOverAt;
};

} // namespace signalbox
