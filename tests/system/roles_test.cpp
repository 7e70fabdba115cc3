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
        VERIFY_CONTAINS(outputOf(runCtl(user, {"apply", "-", "--dry-run"}, "routes: {}")), "- route all");
        for (const QStringList& command :
             {QStringList{"emit", "a"}, {"replay", id}, {"maintenance"}, {"apply", "-", "--yes"}})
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

    void onlyTheOwnerAddsASecretOrChangesWhereOneIsSent_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<bool>("isAllowed");
        const auto row = [](const char* name, const char* from, const char* to, bool isAllowed) {
            QTest::newRow(name) << from << to << isAllowed;
        };
        row("a variable", "text: hi", "text: '${env:OTHER}'", false);
        row("a file", "text: hi", "text: '${file:/etc/passwd}'", false);
        row("the same secret in another place", "text: hi", "text: '${env:KEY}'", false);
        row("a certificate", "timeout: 5s", "client_certificate: {certificate: /etc/ssl/a.pem}", false);
        row("another host", "a.example", "b.example", false);
        row("another path", "/hook", "/echo", false);
        row("another Host header", "timeout: 5s", "headers: {HOST: b.example}", false);
        row("a question", "timeout: 5s", "verify: {url: 'https://a.example/{{delivery.id}}'}", false);
        row("a copy of the channel", "hook: {", "copy: {", false);
        row("a source", "sources: {", "sources: {more: {kind: github, secret: '${env:KEY}'}, ", false);
        row("the mail server", "smtp://m.example", "smtp://n.example", false);
        row("the rest of the body", "text: hi", "text: '${{event.payload.total}}'", true);
        row("a limit", "timeout: 5s", "timeout: 6s", true);
        row("a rename", "hook: {", "other: {renamed_from: hook, ", true);
        row("taking a secret out", "key: '${env:KEY}', ", "", true);
        row("who gets the mail", "to: b@m.example", "to: c@m.example", true);
    }
    void onlyTheOwnerAddsASecretOrChangesWhereOneIsSent() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(bool, isAllowed);
        const TestDatabase database;
        QString yaml = "channels:\n"
                       "  hook: {kind: webhook, url: 'https://a.example/hook', timeout: 5s,"
                       " body: {key: '${env:KEY}', text: hi}}\n"
                       "  mail: {kind: email, url: 'smtp://m.example', from: a@m.example, to: b@m.example, username: a,"
                       " password: '${env:MAIL}'}\n"
                       "sources: {github: {kind: github, secret: '${env:GITHUB}'}}\n";
        applyText(database, yaml.toStdString());
        QVERIFY(yaml.contains(from));
        const std::string changed = yaml.replace(from, to).toStdString();
        const Database user = loginWith(database, "signalbox_operator");
        const QString refusal = errorOf<PermissionDenied>([&] { applyText(user, changed); });
        QVERIFY2(isAllowed ? refusal.isEmpty() : refusal.contains("only the owner"), qPrintable(refusal));
        applyText(database, changed);
    }

    void anOperatorGetsNoSecretOutByWayOfSql() {
        const TestDatabase database;
        Receiver receiver;
        receiver.answerNext(Answer::hangUp());
        const auto channel = [](const std::string& url, const std::string& value) {
            return "channels: {hook: {kind: webhook, idempotent: true, retry: [1h], url: '" + url + "', body: {a: '" +
                   value + "'}}}\nroutes: {all: {event: e, to: [hook]}}";
        };
        qputenv("ROLES_TEST_KEY", "value");
        applyText(database, channel(receiver.url(), "${env:ROLES_TEST_KEY}"));
        Client(database).emit("e");
        Worker(database).drain();
        const Database user = loginWith(database, "signalbox_operator");
        applyText(user, channel(receiver.url(), "plain"));
        QVERIFY(isDenied(user, "select signalbox.rollback_definitions(1)"));
        // The retry would send its first body, with the secret, to the new address.
        VERIFY_CONTAINS(errorOf<PermissionDenied>([&] { applyText(user, channel(receiver.url("/mine"), "plain")); }),
                        "only the owner");
        // The owner's next export and apply would bring this document to life.
        QVERIFY(isDenied(user, "select signalbox.apply_definitions(replace(document::text, 'plain', '${env:A}')::json,"
                               " compiled, 2, '[]', 'f') from signalbox.definition_revisions where revision = 2"));
    }

    void theWorkersOwnCredentialsAreNoChannelsSecret() {
        const TestDatabase database;
        const auto channel = [](const std::string& secret) {
            return "channels: {hook: {kind: webhook, url: 'http://127.0.0.1:9', body: {a: '" + secret + "'}}}";
        };
        for (const char* secret : {"${env:SIGNALBOX_DATABASE_URL}", "${env:SIGNALBOX_HTTP_TOKEN}", "${env:PGPASSWORD}",
                                   "${file:/proc/self/environ}", "${file:/etc/../proc/self/cmdline}"})
            VERIFY_CONTAINS(errorOf<InvalidInput>([&] { applyText(database, channel(secret)); }), "the worker's own");
        applyText(database, channel("${env:PGP_KEY}"));

        // As an earlier release may have stored it.
        database.query("update signalbox.channels set settings = replace(settings::text, 'PGP_KEY', "
                       "'SIGNALBOX_DATABASE_URL')::jsonb");
        database.query("select signalbox.send_test_message('hook')");
        VERIFY_CONTAINS(runCtl(database, {"worker", "--drain"}).errors, "the worker's own");
        QCOMPARE(database.count("attempts"), 0);
    }

    void anOwnerNamedSignalboxKeepsItsOwnTablesApart() {
        TestServer server;
        Connection admin(server.cluster().url("postgres"));
        admin.script("create database app");
        // The tests' server has a search path of its own, and this is PostgreSQL's default.
        admin.script("alter database app set search_path = \"$user\", public");
        const std::string url = server.cluster().url("app");
        Connection(url).script("create table events (own integer)");
        migrate(Database(url));
        Connection(url).script("create table orders (); select own from events; select from public.orders");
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
