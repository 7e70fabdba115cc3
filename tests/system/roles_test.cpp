#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;

class RolesTest : public QObject {
    Q_OBJECT

    static constexpr const char* definitions =
        "channels:\n  inbox: {kind: in_app}\nroutes:\n  all: {event: paid, to: [inbox]}\n";

    /// A new login that has `role` and nothing else.
    static Database loginWith(const TestDatabase& database, const std::string& role) {
        const std::string user = database.name() + "_user";
        database.connection()->script("create role " + user + " login" + (role.empty() ? "" : " in role " + role));
        return Database(database.url() + "&user=" + user);
    }

    static bool isDenied(const Database& user, const std::string& sql) {
        return !errorOf<PermissionDenied>([&] { user.connection()->script(sql); }).isEmpty();
    }

    static QString callable(const TestDatabase& database, const char* role, const std::string& condition) {
        return database.text("select string_agg(distinct proname, ' ') from pg_proc where pronamespace = "
                             "'signalbox'::regnamespace and has_function_privilege($1, oid, 'execute') and " +
                                 condition,
                             role);
    }

private slots:
    void theEmitterEmitsAndSeesNothing() {
        const TestDatabase database;
        const Database user = loginWith(database, "signalbox_emitter");
        const QString id = outputOf(runCtl(user, {"emit", "a", "--dedupe-key", "1"}));
        QCOMPARE(outputOf(runCtl(user, {"emit", "a", "--file", "-", "--dedupe-field", "k"}, R"({"k":1}{"k":2})")),
                 "1 stored, 1 repeated, 0 refused");
        QVERIFY(isDenied(user, "select from signalbox.events"));
        VERIFY_CONTAINS(runCtl(user, {"replay", id}).errors, "permission denied");
        QCOMPARE(callable(database, "signalbox_emitter", "true"), "emit_event emit_events event_schema schema_version");
    }

    void theReaderReadsAndChangesNothing() {
        const TestDatabase database;
        applyText(database, definitions);
        const QString id = outputOf(runCtl(database, {"emit", "paid"}));
        Worker(database).drain();
        const Database user = loginWith(database, "signalbox_reader");
        for (const char* what : {"events", "dedupe-hits", "effects", "ambiguous", "executions", "waits", "audit"})
            outputOf(runCtl(user, {"list", what}));
        VERIFY_CONTAINS(outputOf(runCtl(user, {"status"})), "1 delivered");
        VERIFY_CONTAINS(outputOf(runCtl(user, {"replay", id, "--dry-run"})), "suppressed");
        VERIFY_CONTAINS(outputOf(runCtl(user, {"maintenance", "--dry-run"})), "would remove");
        for (const QStringList& command : {QStringList{"emit", "a"}, {"replay", id}, {"maintenance"}, {"apply", "-"}})
            VERIFY_CONTAINS(runCtl(user, command, "routes: {}").errors, "permission denied");
        QCOMPARE(callable(database, "signalbox_reader", "provolatile = 'v'"), "now");
    }

    void theOperatorActsButIsNoWorker() {
        const TestDatabase database;
        const Database user = loginWith(database, "signalbox_operator");
        Receiver receiver;
        receiver.answerNext(Answer::hangUp());
        applyText(user, "channels:\n  hook: {kind: webhook, url: '" + receiver.url() +
                            "'}\nroutes:\n  all: {event: paid, to: [hook]}\n");
        const QString id = outputOf(runCtl(user, {"emit", "paid"}));
        Worker(database).drain();
        outputOf(runCtl(user, {"resolve", id + ":hook", "--as", "discard", "--note", "not needed"}));
        outputOf(runCtl(user, {"replay", id}));
        outputOf(runCtl(user, {"maintenance"}));
        DeliveryActions(user, "ana").pauseChannel("hook");
        QueueActions(user, "ana").setQueuePaused("internal", true);
        QVERIFY(database.count("audit_log where database_user = $1", database.name() + "_user") >= 6);

        QVERIFY(isDenied(user, "select signalbox.claim_effect('k', 'w', '1s')"));
        QVERIFY(isDenied(user, "select signalbox.audit('a', 'b', 'c', 'd')"));
        QVERIFY(isDenied(user, "select signalbox.apply_table_triggers('{}')"));
        const ProgramResult worker = runCtl(user, {"worker", "--drain"});
        QCOMPARE(worker.status, 1);
        VERIFY_CONTAINS(worker.errors, "permission denied");
    }

    void noRoleWritesToATableOrGetsTheOwnersRightsByItsSearchPath() {
        const TestDatabase database;
        for (const char* role : {"signalbox_emitter", "signalbox_reader", "signalbox_operator", "public"}) {
            QCOMPARE(database.text("select string_agg(relname, ' ') from pg_class where relkind in ('r', 'v') and "
                                   "relnamespace = 'signalbox'::regnamespace and "
                                   "has_table_privilege($1, oid, 'insert, update, delete, truncate, trigger')",
                                   role),
                     "");
            QCOMPARE(database.text("select has_schema_privilege($1, 'signalbox', 'create')", role), "f");
            QCOMPARE(callable(database, role,
                              "prosecdef and not coalesce('search_path=pg_catalog, pg_temp' = any (proconfig), false)"),
                     "");
        }
        QCOMPARE(callable(database, "public", "true"), "");
    }

    void aTableTriggerWorksForAWriterWithNoRole() {
        const TestDatabase database;
        const Database user = loginWith(database, "");
        database.connection()->script("create table orders (id int); grant insert on orders to public");
        applyText(database, "table_triggers:\n  placed: {table: orders, on: [insert], emit: order.placed}\n");
        user.query("insert into orders values (7)");
        QCOMPARE(database.text("select payload #>> '{new,id}' from signalbox.events"), "7");
        QVERIFY(isDenied(user, "select signalbox.emit_event('a')"));
    }
};

SIGNALBOX_TEST(RolesTest);
#include "roles_test.moc"
