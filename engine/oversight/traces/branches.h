#pragma once

#include "signalbox/oversight/traces/trace.h"

#include <map>
#include <set>

namespace signalbox {

struct StepRow;

/// What a workflow's recorded steps imply and no row holds: where rounds began, which conditions held, and which steps
/// were skipped.
struct Branches {
    /// `steps` are the workflow's as they are stored, and `rows` its records, of which `isWhole` says that none is left
    /// out.
    Branches(const Json& steps, const std::vector<StepRow>& rows, bool isWhole, bool isCompleted);

    /// By the name of the recorded step that they come before.
    std::map<std::string, std::vector<Trace::Step>> before;
    std::vector<Trace::Step> atTheEnd;
    /// By name: the condition under which a step ran.
    std::map<std::string, std::string> conditions;

private:
    void walk(const Json& steps, const std::string& rounds, bool isOver);
    void walkRounds(const Json& loop, const std::string& rounds);
    /// The rounds of a loop that have a record of this step, or of one inside it. 0 for the step's own.
    std::set<std::int64_t> recordsOf(const Json& step, const std::string& rounds) const;

    std::map<std::string, const StepRow*> m_rows;
    bool m_isInView;
};

} // namespace signalbox
