#pragma once

#include "signalbox/database/database.h"

#include <atomic>
#include <mutex>

namespace signalbox {

/// Remembers the last commits that a worker has seen, and so can tell a database that has gone back in time from one
/// that has only restarted. The last beat is also noted on the worker's own disk, for the next worker there.
class CommitWitness {
public:
    /// A claim of this effect has been committed. From any thread.
    void noteClaim(std::int64_t effectId, std::int64_t token);
    /// Sends wait for testimony. From any thread.
    void hurry() { m_isWanted = true; }
    bool isWanted() const { return m_isWanted; }

    /// Holds the database to what has been seen. Returns why it sends nothing, or else nothing.
    std::string testify(const Database& database, const std::string& workerId);

private:
    struct Claim {
        std::int64_t effectId = 0;
        std::int64_t token = 0;
        bool operator==(const Claim&) const = default;
    };

    std::atomic<bool> m_isWanted = false;
    std::mutex m_mutex;
    /// The last one since the beat.
    std::optional<Claim> m_claim;
    std::optional<std::string> m_era;
    std::int64_t m_beat = 0;
};

} // namespace signalbox
