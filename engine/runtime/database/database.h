#pragma once

#include "signalbox/database/connection.h"

#include <functional>
#include <memory>

namespace signalbox {

class ConnectionPool;
class ConnectionShare;

/// A handle on one database. Copies are cheap, share a pool of connections, and work from any thread.
class Database {
public:
    /// A connection that goes back to the pool with its holder.
    using Lease = std::unique_ptr<Connection, std::function<void(Connection*)>>;

    /// Takes any libpq connection string. Nothing connects until it is needed.
    explicit Database(std::string url);
    /// From SIGNALBOX_DATABASE_URL. Throws InvalidInput if that is not set.
    static Database fromEnvironment();

    const std::string& url() const;
    Lease connection() const;

    /// A handle on the same pool that has at most so many connections at once. Whoever asks for more waits their turn.
    Database share(int connections) const;
    /// Of a share: breaks the connections that have been out for so long. Their statements throw DatabaseUnavailable.
    void cutOff(Duration inUseFor) const;

    /// Runs one statement in a transaction of its own.
    template <typename... Arguments>
    Result query(std::string_view sql, const Arguments&... arguments) const {
        return connection()->query(sql, arguments...);
    }

private:
    std::shared_ptr<ConnectionPool> m_pool;
    std::shared_ptr<ConnectionShare> m_share;
};

} // namespace signalbox
