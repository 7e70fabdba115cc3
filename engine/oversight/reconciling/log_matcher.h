#pragma once

#include "signalbox/oversight/reconciling/candidates.h"

#include <functional>
#include <memory>
#include <string_view>

namespace signalbox {

/// Finds the candidates that a line names. Its cost follows the line, whatever their number.
class LogMatcher {
public:
    /// It is told a candidate, and where in the line it is named.
    using Found = std::function<void(Candidate&, std::size_t at)>;

    virtual ~LogMatcher() = default;
    virtual void match(std::string_view line, const Found& found) = 0;
};

/// By webhook-id, Message-ID or effect key. It marks those whose id a line has only the beginning of.
std::unique_ptr<LogMatcher> makeIdMatcher(Candidates& candidates);
/// By their values, as whole words. It marks those that have none, and those whose value in a line is not theirs alone.
std::unique_ptr<LogMatcher> makeValueMatcher(Candidates& candidates);

} // namespace signalbox
