#include "signalbox/database/database.h"

#include "signalbox/core/errors.h"
#include "signalbox/database/connection_pool.h"

#include <cstdlib>

namespace signalbox {

Database::Database(std::string url) : m_pool(std::make_shared<ConnectionPool>(std::move(url))) {}

Database Database::fromEnvironment() {
    const char* url = std::getenv("SIGNALBOX_DATABASE_URL");
    if (!url || *url == '\0')
        throw InvalidInput("SIGNALBOX_DATABASE_URL is not set");
    return Database(url);
}

const std::string& Database::url() const {
    return m_pool->url();
}

Database::Lease Database::connection() const {
    const auto giveBack = [pool = m_pool, share = m_share](Connection* used) {
        // The share first: it must not cut off a connection that has gone to someone else.
        if (share)
            share->forget(used);
        pool->giveBack(std::unique_ptr<Connection>(used));
        if (share)
            share->leave();
    };
    if (!m_share)
        return {m_pool->take().release(), giveBack};
    m_share->enter();
    try {
        Lease lease(m_pool->take(m_share.get()).release(), giveBack);
        m_share->noteUse(lease.get());
        return lease;
    } catch (const Error&) {
        m_share->leave();
        throw;
    }
}

Database Database::share(int connections) const {
    Database part = *this;
    part.m_share = std::make_shared<ConnectionShare>(connections, m_share);
    return part;
}

void Database::cutOff(Duration inUseFor) const {
    if (m_share)
        m_share->cutOff(inUseFor);
}

} // namespace signalbox
