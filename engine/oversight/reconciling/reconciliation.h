#pragma once

#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/actions/report.h"
#include "signalbox/oversight/reconciling/log_search.h"

#include <map>

namespace signalbox {

/// The first four divide the ambiguous effects among them.
BOOST_DEFINE_ENUM_CLASS(LogGroup, Found, LoggedAsFailed, Missing, Undecided, Repeated, FailedButFound,
                        DeliveredButMissing)

/// What a searched log says of a channel's effects, and what would be done about it.
class Reconciliation {
public:
    /// `period` is the time that the log covers. `missing` is Resend or Discard, for the groups Missing and
    /// LoggedAsFailed, and throws InvalidInput without it.
    Reconciliation(std::shared_ptr<const LogSearch> search, std::optional<LogPeriod> period,
                   std::optional<Resolution> missing);

    /// Oldest first. There is no DeliveredButMissing without a period.
    const std::map<LogGroup, std::vector<const Candidate*>>& groups() const { return m_groups; }
    /// "are in the log, and become delivered".
    std::string meaningOf(LogGroup group) const;
    /// Its line, or why the log cannot tell. Empty for one that is missing.
    std::string detailOf(const Candidate& candidate) const;
    /// That, after its id unless the log has it.
    std::string lineFor(const Candidate& candidate) const;

    /// A log that names none of the channel's deliveries proves nothing, least of all that they are missing.
    bool isUsable() const { return m_isUsable; }
    /// How many effects `carryOut` is for.
    std::int64_t size() const;
    bool sends() const { return m_missing == Resolution::Resend && unarrived() > 0; }
    /// How many the log lacks, or has only as failed.
    std::size_t unarrived() const {
        return m_groups.at(LogGroup::LoggedAsFailed).size() + m_groups.at(LogGroup::Missing).size();
    }
    const LogSearch& search() const { return *m_search; }

    Report preview() const;
    Report carryOut(const Operator& actor, const std::string& note, Progress& progress) const;

private:
    void sort(const Candidate& candidate);
    std::string whyUnusable() const;

    std::shared_ptr<const LogSearch> m_search;
    std::optional<LogPeriod> m_period;
    std::optional<Resolution> m_missing;
    bool m_isUsable;
    std::map<LogGroup, std::vector<const Candidate*>> m_groups;
};

} // namespace signalbox
