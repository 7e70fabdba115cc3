#include "signalbox/oversight/queries/reader.h"

#include "signalbox/database/sql_files.h"

namespace signalbox {

std::string Reader::opening(Duration statementTimeout) {
    return std::string(sqlFile("reads/begin.sql")) +
           "; set local statement_timeout = " + std::to_string(statementTimeout.count());
}

void LibpqReader::snapshot(const std::function<void()>& work) {
    const Database::Lease connection = m_database.connection();
    const Transaction rolledBack(*connection, opening(m_statementTimeout));
    m_connection = connection.get();
    setCanceller(connection->canceller());
    // Before the connection goes back to the pool, where a cancel would hit someone else.
    const std::shared_ptr<void> atTheEnd(nullptr, [this](void*) {
        setCanceller({});
        m_connection = nullptr;
    });
    work();
}

Result LibpqReader::run(const std::string& sql, const std::vector<Parameter>& parameters) {
    if (!m_connection)
        throw std::logic_error("a read needs a snapshot");
    return m_connection->execute(sql, parameters);
}

void LibpqReader::setCanceller(std::function<void()> cancel) {
    const std::lock_guard lock(m_cancelMutex);
    m_cancel = std::move(cancel);
}

void LibpqReader::interrupt() {
    const std::lock_guard lock(m_cancelMutex);
    if (m_cancel)
        m_cancel();
}

} // namespace signalbox
