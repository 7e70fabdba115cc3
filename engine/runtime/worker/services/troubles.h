#pragma once

#include "signalbox/core/errors.h"
#include "signalbox/database/database.h"

#include <map>
#include <mutex>

namespace signalbox {

/// A worker's warnings. The first of a topic is logged at once, and its repeats are summed up twice a minute.
/// It works from any thread.
class Troubles {
public:
    explicit Troubles(Database database) : m_database(std::move(database)) {}
    /// Sums up what is left.
    ~Troubles();

    void warn(const std::string& topic, const std::string& message);
    /// A warning that `status` shows too, until `clear` or until it has not recurred for half a minute.
    void standStill(const std::string& topic, const std::string& message);
    void clear(const std::string& topic);
    /// Logs the sums that are due, and returns what stands still.
    std::vector<std::string> review();

    /// The error's message. If it is about a lock, with who may hold that.
    std::string explain(const std::exception& error);
    std::string lockHolders();

private:
    using Clock = std::chrono::steady_clock;
    struct Topic {
        std::string message;
        Clock::time_point loggedAt;
        int repeats = 0;
        bool standsStill = false;
    };

    void note(const std::string& topic, const std::string& message, bool standsStill);
    static void sumUp(Topic& topic);

    Database m_database;
    std::mutex m_mutex;
    std::map<std::string, Topic> m_topics;
    std::string m_lockHolders;
    Clock::time_point m_lockHoldersReadAt;
};

/// Whether the statement gave way to another transaction, and would work without that.
bool isLockConflict(const std::exception& error);
/// Whether it ran into statement_timeout.
bool isTimeout(const std::exception& error);
/// Whether the database objects to the statement's own rows or size, so that a smaller batch may pass.
bool isAboutTheBatch(const std::exception& error);

} // namespace signalbox
