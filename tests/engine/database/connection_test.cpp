#include "tests/support/engine_helpers.h"

#include <thread>

using namespace signalbox;
using namespace signalbox::test;

class ConnectionTest : public QObject {
    Q_OBJECT

private slots:
    void textStaysText() {
        const TestDatabase database;
        const std::vector<std::optional<std::string>> texts{"'); drop table x; --", "a\"b\\c,{}", "NULL", std::nullopt,
                                                            ""};
        const Result result = database.query("select unnest($1::text[])", texts);
        std::vector<std::optional<std::string>> echoed;
        for (const Row row : result)
            echoed.push_back(row[0].optionalText());
        QVERIFY(echoed == texts);
    }

    void aLostConnectionIsReportedOnceAndThenReopened() {
        const TestDatabase database;
        Connection connection(database.url());
        QCOMPARE(connection.query("select $1::int", 1).value().integer(), 1);
        VERIFY_CONTAINS(
            errorOf<DatabaseUnavailable>([&] { connection.query("select pg_terminate_backend(pg_backend_pid())"); }),
            "database");
        QCOMPARE(connection.query("select $1::int", 2).value().integer(), 2);
    }

    void aThreadGetsTheConnectionThatItHadLast() {
        const TestDatabase database;
        const Database pool(database.url());
        const auto returnOnAnotherThread = [](Database::Lease& lease) { std::thread([&] { lease.reset(); }).join(); };
        auto earlier = pool.connection();
        auto own = pool.connection();
        auto later = pool.connection();
        const Connection* const expected = own.get();
        returnOnAnotherThread(earlier);
        own.reset();
        returnOnAnotherThread(later);
        std::thread([&] { QVERIFY(pool.connection().get() != expected); }).join();
        QVERIFY(pool.connection().get() == expected);
    }

    void aSessionThatIsStillEndingIsNotUsed() {
        const TestDatabase database;
        Connection connection(database.url());
        connection.script("create temporary table slow_to_drop ()");
        const Result session = connection.query("select pg_backend_pid(), pg_my_temp_schema()::regnamespace::text");
        Connection holder(database.url());
        holder.script("set idle_in_transaction_session_timeout = '1min'; begin; lock " + session[0][1].text() +
                      ".slow_to_drop");
        database.query("select pg_terminate_backend($1)", session[0][0].integer());
        database.waitUntilBlocked();
        std::this_thread::sleep_for(Connection::idleBeforeCheck);
        QVERIFY(connection.query("select pg_backend_pid()").value().integer() != session[0][0].integer());
    }

    void aTransactionNeverGoesOnOverANewConnection() {
        const TestDatabase database;
        Connection connection(database.url());
        Transaction transaction(connection);
        connection.query("select signalbox.emit_event('a')");
        errorOf<DatabaseUnavailable>([&] { connection.query("select pg_terminate_backend(pg_backend_pid())"); });
        QVERIFY(!errorOf<DatabaseUnavailable>([&] { connection.query("select signalbox.emit_event('b')"); }).isEmpty());
        QVERIFY(!errorOf<DatabaseUnavailable>([&] { transaction.commit(); }).isEmpty());
        QCOMPARE(database.count("events"), 0);
    }

    void aFailedTransactionDoesNotCommitQuietly() {
        const TestDatabase database;
        Connection connection(database.url());
        Transaction transaction(connection);
        errorOf<InvalidInput>([&] { connection.query("select 1 / 0"); });
        VERIFY_CONTAINS(errorOf<DatabaseError>([&] { transaction.commit(); }), "earlier statement");
    }

    void connectionErrorsNameTheCauseAndNoPassword() {
        const QTemporaryDir empty;
        const std::string url = "password=hunter2 host=" + empty.path().toStdString();
        const QString unreachable = errorOf<DatabaseUnavailable>([&] { Database(url).query("select"); });
        VERIFY_CONTAINS(unreachable, "No such file or directory");
        const QString malformed =
            errorOf<InvalidInput>([] { Database("postgresql://u:hunter2%zz@[").query("select"); });
        VERIFY_CONTAINS(malformed, "malformed");
        QVERIFY(!(unreachable + malformed).contains("hunter2"));
    }

    void timesSurviveTheServersOwnStyleAndZone() {
        const TestDatabase database;
        const Database german(database.url() + "&options=-c%20datestyle%3Dgerman%20-c%20timezone%3DAsia/Kathmandu");
        const Timestamp time = parseTimestamp("2026-03-01T23:59:58.25-02:00");
        QVERIFY(german.query("select $1::timestamptz", time).value().timestamp() == time);
        QCOMPARE(formatTimestamp(time).c_str(), "2026-03-02T01:59:58.250000Z");
    }
};

SIGNALBOX_TEST(ConnectionTest);
#include "connection_test.moc"
