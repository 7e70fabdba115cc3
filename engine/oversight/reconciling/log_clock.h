#pragma once

#include "signalbox/effects/delivery_actions.h"
#include "signalbox/oversight/reconciling/log_lines.h"

#include <array>

namespace signalbox {

/// Tells what time one log covers, from its first and last lines. Its times may lack a zone or a year, or be no request
/// times at all, so they are held against those at which the deliveries in it were sent.
class LogClock {
public:
    void see(const LogLine& line);
    /// This line names a delivery that was sent once, at that time.
    void compare(std::string_view line, Timestamp sentAt);

    /// None if its lines have no time that fits the deliveries.
    std::optional<LogPeriod> covered() const;

private:
    std::vector<std::string> m_first;
    std::array<std::string, 4> m_last;
    std::size_t m_lines = 0;
    std::size_t m_compared = 0;
    /// How far the log's times are ahead of the deliveries'.
    std::vector<Timestamp::duration> m_leads;
    Timestamp m_sometime;
};

} // namespace signalbox
