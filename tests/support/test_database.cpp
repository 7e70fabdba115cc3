#include "tests/support/test_database.h"

#include <QTest>

#include <thread>

namespace signalbox::test {

TestDatabase::TestDatabase(TestServer& server) : TestDatabase(server, server.createDatabase()) {}

TestDatabase::TestDatabase(TestServer& server, std::string name)
    : Database(server.cluster().url(name)), m_name(std::move(name)), m_serverUrl(server.cluster().url("postgres")) {}

void TestDatabase::advanceClock(Duration step) const {
    const Timestamp time = query("select signalbox.now()").value().timestamp() + step;
    Connection server(m_serverUrl);
    server.script("alter database " + m_name + " set signalbox.fake_now = '" + formatTimestamp(time) + "'");
    const std::string sessions =
        server
            .query(
                "select array(select pid from pg_stat_activity where datname = $1 and backend_type = 'client backend')",
                m_name)
            .value()
            .text();
    while (
        !server.query("select pg_terminate_backend(pid) from pg_stat_activity where pid = any($1)", sessions).empty())
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    // A connection looks for its server's end only after it has been idle for a moment.
    std::this_thread::sleep_for(Connection::idleBeforeCheck);
}

void TestDatabase::waitUntilBlocked(int sessions) const {
    const auto blocked = [&] {
        return number("select count(*) from pg_stat_activity where datname = $1 and wait_event_type = 'Lock'",
                      m_name) >= sessions;
    };
    if (!eventually(blocked))
        throw std::runtime_error("no session came to wait for a lock");
}

bool eventually(const std::function<bool()>& condition) {
    const int seconds = qEnvironmentVariableIntValue("SIGNALBOX_TEST_PATIENCE");
    return QTest::qWaitFor(condition, 1000 * (seconds > 0 ? seconds : 60));
}

} // namespace signalbox::test
