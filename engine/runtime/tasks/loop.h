#pragma once

#include "signalbox/tasks/run.h"

namespace signalbox {

/// The rounds of one loop in one pass. Its record says how many have finished and which are under way, so a pass reads
/// no finished round.
class Loop {
public:
    struct Terms {
        std::int64_t times = 0;
        int atOnce = 1;
        /// The state that each round leaves is its result, and is not handed to the next.
        bool keepsResults = false;
    };

    Loop(Run& run, const std::string& step, Terms terms);

    /// Returns the last round. If results are kept, its state is the list of them.
    Round run(const std::function<void(Round&)>& body);

private:
    void take(std::int64_t number, const std::function<void(Round&)>& body);
    bool mayBegin() const;
    void save(std::vector<std::string> finishedSteps);

    Run& m_run;
    Terms m_terms;
    std::string m_name;
    /// Its number is how many have finished.
    Round m_last;
    std::int64_t m_begun = 0;
    std::vector<std::int64_t> m_underWay;
    bool m_isDone = false;
    bool m_isSaved = true;
    Run::Join m_join;
};

} // namespace signalbox
