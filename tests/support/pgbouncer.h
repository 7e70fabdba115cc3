#pragma once

#include "tests/support/program.h"
#include "tests/support/test_server.h"

namespace signalbox::test {

/// PgBouncer in transaction mode in front of a test server. It hands out its few server connections in turn
/// and wipes them after every transaction, so whatever relies on a connection's state fails at once.
class PgBouncer {
public:
    /// With the second, a test can see what a client leaves to the next.
    enum class Connections { Wiped, OneThatKeepsState };

    explicit PgBouncer(TestServer& server = TestServer::shared(), Connections connections = Connections::Wiped);

    /// The connection string of one of the server's databases, such as `TestDatabase::name()`.
    std::string url(const std::string& database) const;

private:
    QTemporaryDir m_folder;
    std::unique_ptr<Program> m_program;
};

} // namespace signalbox::test
