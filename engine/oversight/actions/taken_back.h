#pragma once

#include "signalbox/definitions/checked_definitions.h"
#include "signalbox/oversight/actions/bulk_action.h"

namespace signalbox {

/// The live executions on the versions of workflows that other definitions replace, as those of a rollback do.
class TakenBack {
public:
    TakenBack() = default;
    /// Before they are applied.
    TakenBack(const Database& database, const DefinitionsFiles& files);

    std::int64_t count() const;
    /// "12 live executions of order are on the version that this takes back", for each workflow that has any.
    std::vector<std::string> lines() const;
    /// After they are applied: moves these to today's version, with those that have started meanwhile.
    Report move(const Operator& actor, const std::string& note, Progress& progress) const;

private:
    std::vector<std::int64_t> m_versions;
    std::map<std::string, std::int64_t> m_live;
};

} // namespace signalbox
