#pragma once

#include "signalbox/effects/delivery_actions.h"
#include "signalbox/oversight/reconciling/candidates.h"
#include "signalbox/oversight/reconciling/log_lines.h"

#include <map>
#include <memory>

namespace signalbox {

/// A receiver's log, searched for one channel's effects.
struct LogSearch {
    static constexpr std::size_t mostEffects = 200'000;

    struct Request {
        std::string channel = {};
        std::vector<LogSource> logs = {};
        /// Only a line that contains this shows an arrival.
        std::optional<std::string> only = {};
        /// A payload path whose value is looked for in place of the ids.
        std::optional<std::string> by = {};
        /// Delivered effects are looked for only within this.
        std::optional<LogPeriod> period = {};
    };

    /// Null if it was stopped. Throws InvalidInput or NotFound.
    static std::shared_ptr<const LogSearch> run(Reader& reader, Request request, Progress& progress);

    /// "access.log", or "a.log, b.log".
    std::string logNames() const;
    /// Where the log names it, and the line: "line 12: POST /hook …".
    std::string evidenceFor(const Candidate& candidate) const;
    /// From its first line to its last, or where they have no times from the first to the last sending of the effects
    /// that it names. None if it names none.
    std::optional<LogPeriod> periodCovered() const;
    /// "19 with 200, 3 with 502, 1 without a status", of the lines that name a delivery.
    std::string linesInWords() const;

    Request request;
    /// The ambiguous ones, the failed ones and the delivered ones, each newest first.
    Candidates candidates = {};
    /// What the user should know of the search.
    std::vector<std::string> remarks = {};
    /// Those that `only` let through.
    std::int64_t lines = 0;
    /// Whether one of those names a delivery.
    bool namesAny = false;
    /// The lines that name a delivery, by their status. Those without one are under "".
    std::map<std::string, std::int64_t> linesByStatus = {};
    /// What the times in each of the logs cover.
    std::vector<LogPeriod> periodsLogged = {};
};

} // namespace signalbox
