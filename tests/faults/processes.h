#pragma once

#include "tests/faults/judge.h"

#include <thread>

namespace signalbox::faults {

/// The part of a fault run whose sends do not stand each by itself: ordered effects, digests, and a workflow with a
/// call and children. It also posts deliveries that end in quarantine. Its operator leaves nothing open, as that would
/// hold up a key for ever.
class Processes {
public:
    Processes(const std::string& url, Evidence& evidence);

    /// Ends the posting, once the delivery under way has been answered.
    void stopPosting() { m_posting = {}; }
    /// Ambiguous and failed effects and failed executions of this part.
    static std::int64_t undecided(const Database& database);
    void judge(const Database& database, bool withExecutions, Violations& violations);

private:
    void decide();
    void post(const std::stop_token& stop);
    void judgeSends(const Database& database, Violations& violations) const;

    Database m_database;
    Evidence& m_evidence;
    std::atomic<int> m_posted = 0;
    std::jthread m_deciding;
    std::jthread m_posting;
};

} // namespace signalbox::faults
