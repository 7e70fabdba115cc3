#pragma once

#include "signalbox/database/database.h"

#include <mutex>

namespace signalbox {

/// Where the queries of sql/reads run: on Qt Sql in the console, and on libpq on the command line.
/// One thread uses it at a time. It throws the engine's errors.
class Reader {
public:
    virtual ~Reader() = default;

    /// Runs `work` in one read-only snapshot. Nothing that it sets outlives that, so a pooler may be in between.
    virtual void snapshot(const std::function<void()>& work) = 0;
    /// Inside a snapshot. `readRows` is the typed way to call it.
    virtual Result run(const std::string& sql, const std::vector<Parameter>& parameters) = 0;
    /// Asks the server to cancel the running statement. From any thread; it waits for the server.
    virtual void interrupt() = 0;

protected:
    /// The statements that open a snapshot. A timeout of zero is none.
    static std::string opening(Duration statementTimeout);
};

class LibpqReader : public Reader {
public:
    explicit LibpqReader(Database database, Duration statementTimeout = {})
        : m_database(std::move(database)), m_statementTimeout(statementTimeout) {}

    void snapshot(const std::function<void()>& work) override;
    Result run(const std::string& sql, const std::vector<Parameter>& parameters) override;
    void interrupt() override;

private:
    void setCanceller(std::function<void()> cancel);

    Database m_database;
    Duration m_statementTimeout;
    /// Null outside a snapshot.
    Connection* m_connection = nullptr;
    std::mutex m_cancelMutex;
    std::function<void()> m_cancel;
};

} // namespace signalbox
