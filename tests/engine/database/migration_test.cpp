#include "signalbox/core/errors.h"
#include "signalbox/database/migrations.h"
#include "tests/support/program.h"
#include "tests/support/test_database.h"
#include "tests/support/test_main.h"

#include <QTest>

#include <future>

using namespace signalbox;
using namespace signalbox::test;

class MigrationTest : public QObject {
    Q_OBJECT

    static Database emptyDatabase() {
        TestServer& server = TestServer::shared();
        return Database(server.cluster().url(server.createDatabase(false)));
    }

private slots:
    void theListOfTablesIsTrue() {
        const QString present =
            TestDatabase().text(fileContent(SIGNALBOX_SOURCE_DIR "/tests/engine/database/tables.sql").toStdString());
        QVERIFY2(fileContent(SIGNALBOX_SOURCE_DIR "/sql/tables.txt") == present.toUtf8() + '\n',
                 "run: signalboxctl psql -At -f tests/engine/database/tables.sql -o sql/tables.txt");
    }

    void twoAtOnceMigrateOnce() {
        const Database database = emptyDatabase();
        auto first = std::async(std::launch::async, [&] { return migrate(database); });
        auto second = std::async(std::launch::async, [&] { return migrate(database); });
        QVERIFY(first.get().changed != second.get().changed);
        requireCurrentSchema(database);
    }

    void aFailedMigrationLeavesNothing() {
        const Database database = emptyDatabase();
        database.connection()->script("create schema signalbox; create table signalbox.audit_log ()");
        VERIFY_CONTAINS(errorOf<DatabaseError>([&] { migrate(database); }), "0005_operations.sql");
        QVERIFY(database.query("select to_regclass('signalbox.event_log')").value().isNull());
    }

    void aMissingSchemaSaysWhatToDo() {
        VERIFY_CONTAINS(errorOf<SchemaMismatch>([] { requireCurrentSchema(emptyDatabase()); }), "signalboxctl migrate");
    }

    void aNewerSchemaIsRefused() {
        const TestDatabase database;
        database.query("insert into signalbox.migrations (version) values (9999)");
        VERIFY_CONTAINS(errorOf<SchemaMismatch>([&] { migrate(database); }), "newer");
        VERIFY_CONTAINS(errorOf<SchemaMismatch>([&] { requireCurrentSchema(database); }), "newer");
    }

    void changedCodeIsReloadedUnderAUsersOwnView() {
        const TestDatabase database;
        database.connection()->script("create view mine as select * from signalbox.events;"
                                      "create function signalbox.key_hash(older int) returns int return 1;"
                                      "create function signalbox.my_own() returns int return 1;"
                                      "update signalbox.migrations set code_checksum = 'older'");
        QVERIFY(migrate(database).changed);
        QVERIFY(database.query("select to_regprocedure('signalbox.key_hash(int)')").value().isNull());
        QCOMPARE(database.number("select signalbox.my_own()"), 1);
        database.query("select signalbox.emit_event('a')");
        QCOMPARE(database.number("select count(*) from mine"), 1);
        QVERIFY(!migrate(database).changed);
    }

    void theClockCanBeSet() {
        const TestDatabase database;
        database.advanceClock(std::chrono::hours(48));
        QCOMPARE(database.text("select signalbox.now() > now() + interval '47 hours'"), "t");
    }
};

SIGNALBOX_TEST(MigrationTest);
#include "migration_test.moc"
