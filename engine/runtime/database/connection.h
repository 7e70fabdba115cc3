#pragma once

#include "signalbox/database/parameters.h"
#include "signalbox/database/result.h"

#include <functional>
#include <map>
#include <mutex>
#include <span>

struct pg_conn;

namespace signalbox {

/// One libpq connection, for one thread at a time. It connects on first use, and again after a loss unless a
/// Transaction is open. It never repeats a statement: one that was cut off throws DatabaseUnavailable.
class Connection {
public:
    /// After this long without use, a connection checks that its server is still there before it sends.
    static constexpr Duration idleBeforeCheck{5};

    /// Takes any libpq connection string.
    explicit Connection(std::string url);
    /// Works on the caller's own connection, and so inside the caller's transaction. It is never closed here.
    explicit Connection(pg_conn* borrowed);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Runs one statement, with `arguments` as $1, $2, …
    template <typename... Arguments>
    Result query(std::string_view sql, const Arguments&... arguments) {
        std::vector<Parameter> parameters;
        parameters.reserve(sizeof...(arguments));
        (parameters.push_back(toParameter(arguments)), ...);
        return execute(sql, parameters);
    }
    Result execute(std::string_view sql, std::span<const Parameter> parameters);
    /// Runs any number of statements that take no parameters.
    void script(std::string_view sql) { lastResultOf(sql); }
    Result lastResultOf(std::string_view script);

    /// Whether a pooler such as PgBouncer is in between. Prepared statements and LISTEN are off then.
    /// It is detected; SIGNALBOX_POOLED=1 forces it.
    bool isPooled();
    /// Waits for a notification on a channel that this connection listens to, for `wakeDescriptor` to become
    /// readable, or for the timeout. Returns the payload of each that came.
    std::vector<std::string> waitForPayloads(Duration timeout, int wakeDescriptor);

    /// A function that asks the server to cancel what this connection runs. Any thread may call it.
    std::function<void()> canceller();
    /// Breaks the connection, whatever its server does. Any thread may call it.
    void cutOff();

private:
    friend class ConnectionPool;
    friend class ConnectionShare;
    friend class Transaction;

    bool isOpen() const { return m_handle; }
    void ensureOpen();
    void open();
    void close();
    Result checked(pg_result* raw);

    std::string m_url;
    pg_conn* m_handle = nullptr;
    std::mutex m_socketMutex;
    /// A copy, as libpq may close its own at any time.
    int m_socket = -1;
    bool m_borrowed = false;
    bool m_pooled = false;
    /// Each statement gets one, as the default isolation is another and cannot be changed.
    bool m_needsOwnTransactions = false;
    bool m_inTransaction = false;
    /// The server has said that it ends this session.
    bool m_dismissed = false;
    std::chrono::steady_clock::time_point m_lastUse;
    std::map<std::string, std::string, std::less<>> m_preparedNames;
};

/// A READ COMMITTED transaction that rolls back unless it is committed.
class Transaction {
public:
    explicit Transaction(Connection& connection);
    /// Of another kind: `opening` is its BEGIN, and any statements to follow at once.
    Transaction(Connection& connection, std::string_view opening);
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void commit();

private:
    Connection& m_connection;
};

} // namespace signalbox
