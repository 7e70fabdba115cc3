#include "signalbox/database/sql_files.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;

/// Holds today's code to what the releases under tests/releases left to their users.
class CompatibilityTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static QString folderOf(const QString& release) { return SIGNALBOX_SOURCE_DIR "/tests/releases/" + release; }

    static void addReleases() {
        QTest::addColumn<QString>("release");
        for (const QString& release : QDir(folderOf({})).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            QTest::newRow(qPrintable(release)) << release;
    }

    static void setClock(const Database& database, const std::string& time) {
        Connection connection(database.url());
        const std::string name = connection.query("select current_database()").value().text();
        connection.script("alter database " + name + " set signalbox.fake_now = '" + time + "'");
    }

    /// As the release left it, at the time at which it did.
    static Database restored(const QString& release) {
        TestServer& server = TestServer::shared();
        const Database database(server.cluster().url(server.createDatabase(false)));
        shellOutput(R"(gzip -dc database.sql.gz | psql -Xq -v ON_ERROR_STOP=1 "$SIGNALBOX_DATABASE_URL")",
                    usingDatabase(database, folderOf(release)));
        setClock(database, "2026-01-01T12:00:00Z");
        return database;
    }

    /// Empty if `now` has all that `before` has. Times may be written another way, and objects may have grown.
    static std::string lostBetween(const Json& before, const Json& now) {
        for (const auto& [key, value] : before.members()) {
            const std::string lost = now.find(key) ? lostBetween(value, now[key]) : " is gone";
            if (!lost.empty() && key != "schema_version")
                return '/' + key + lost;
        }
        if (before.items().size() != now.items().size())
            return " has " + std::to_string(now.items().size()) + " items, not " +
                   std::to_string(before.items().size());
        for (std::size_t index = 0; index < before.items().size(); ++index) {
            if (const std::string lost = lostBetween(before.items()[index], now.items()[index]); !lost.empty())
                return '/' + std::to_string(index) + lost;
        }
        const bool isSame =
            before.isObject() || before.isArray() || before == now ||
            (before.text().ends_with("+00:00") && parseTimestamp(before.text()) == parseTimestamp(now.text()));
        return isSame ? "" : " is " + now.dump() + ", not " + before.dump();
    }

    static std::vector<std::string> publicNames(const char* kind) {
        std::vector<std::string> names;
        for (const Row row : TestDatabase().query("select name from signalbox.public_api where kind = $1", kind))
            names.push_back(row[0].text());
        return names;
    }

private slots:
    void initTestCase() {
        shellOutput("cmake --install '" SIGNALBOX_BIN_DIR "/..' --component library --prefix root",
                    {.folder = m_folder.path()});
    }

    void itsProgramCompilesAndRuns_data() { addReleases(); }
    void itsProgramCompilesAndRuns() {
        QFETCH(QString, release);
        const TestDatabase database;
        QCOMPARE(shellOutput(QString(R"(cp -r '%1/program' program-%2
                                        test ! -e '%1.sed' || sed -i -f '%1.sed' program-%2/CMakeLists.txt
                                        cmake -S program-%2 -B %2 -G Ninja -DCMAKE_PREFIX_PATH="$PWD/root" >&2
                                        cmake --build %2 >&2 && %2/released)")
                                 .arg(folderOf(release), release),
                             usingDatabase(database, m_folder.path())),
                 "ok");
    }

    void onlyTheHeadersThatTheEntryPointsNeedAreInstalled() {
        const ProgramOptions there{.folder = m_folder.filePath("root/include")};
        QCOMPARE(shellOutput("find signalbox -type f | sort", there),
                 shellOutput(
                     "g++ -std=c++20 -I. -MM signalbox/signalbox.h signalbox/server/server.h signalbox/typed/typed.h |"
                     " grep -o 'signalbox/[a-z_/]*\\.h' | sort -u",
                     there));
    }

    void itsDatabaseMigratesAndReadsTheSame_data() { addReleases(); }
    void itsDatabaseMigratesAndReadsTheSame() {
        QFETCH(QString, release);
        const Database database = restored(release);
        std::map<std::string, Json> before;
        for (const Row view :
             database.query("select format('select json_agg(v order by v::text) from (select %s from signalbox.%I) v',"
                            " string_agg(quote_ident(column_name), ', ' order by ordinal_position), table_name)"
                            " from information_schema.columns where table_schema = 'signalbox'"
                            " and table_name = any($1) and table_name <> 'public_api' group by table_name",
                            publicNames("view"))) {
            before[view[0].text()] = database.query(view[0].view()).value().json();
            QVERIFY2(!before[view[0].text()].items().empty() || view[0].text().ends_with(".troubles) v"),
                     view[0].text().c_str());
        }
        QVERIFY(before.size() >= 8);

        QVERIFY(migrate(database).changed);
        for (const auto& [query, rows] : before) {
            const std::string lost = lostBetween(rows, Database(database.url()).query(query).value().json());
            QVERIFY2(lost.empty(), (lost + " in " + query).c_str());
        }
        const QFileInfoList answers = QDir(folderOf(release) + "/answers").entryInfoList(QDir::Files);
        QVERIFY(!answers.isEmpty());
        for (const QFileInfo& answer : answers) {
            Json now = Json::parse(outputOf(runCtl(database, answer.fileName().split('_') << "--json")).toStdString());
            if (answer.fileName() == "list_problems") {
                // No earlier release listed a paused channel among them.
                std::vector<Json> problems = now.items();
                std::erase_if(problems, [](const Json& problem) { return problem["kind"] == Json("paused"); });
                now = Json::array(problems);
            }
            const std::string lost = lostBetween(Json::parse(fileContent(answer.filePath()).toStdString()), now);
            QVERIFY2(lost.empty(), qPrintable(answer.fileName() + ": " + lost.c_str()));
        }
        QCOMPARE(
            database
                .query("select sum(count) from signalbox.problems where kind in ('ambiguous', 'failed', 'execution')")
                .value()
                .integer(),
            database
                .query("select (select count(*) from signalbox.effects where status in ('ambiguous', 'failed'))"
                       " + (select count(*) from signalbox.executions where state = 'failed')")
                .value()
                .integer());
        QCOMPARE(outputOf(runCtl(database, {"apply", folderOf(release) + "/definitions.yaml"})), "no changes");
        VERIFY_CONTAINS(outputOf(runCtl(database, {"history", "1"})),
                        QRegularExpression("revision 1 .*definitions.yaml\n\\+ "));
        QCOMPARE(shellOutput("signalboxctl export --revision 1 | signalboxctl apply -", usingDatabase(database)),
                 "no changes");
    }

    void itsCallsOfPublicFunctionsStillFit_data() { addReleases(); }
    void itsCallsOfPublicFunctionsStillFit() {
        QFETCH(QString, release);
        const Database database = restored(release);
        const char* const signatures =
            "select proname, regexp_replace(pg_get_function_arguments(oid), ', OUT .*', ''),"
            " concat(pg_get_function_result(oid), substring(pg_get_function_arguments(oid) from 'OUT .*')) from pg_proc"
            " where pronamespace = 'signalbox'::regnamespace and (proname = any($1) or prosecdef)";
        const Result before = database.query(signatures, publicNames("function"));
        migrate(database);
        const Result now = database.query(signatures, publicNames("function"));
        QVERIFY(before.size() > 30);
        for (const Row old : before) {
            // It may have gained arguments with defaults, at the end.
            const QRegularExpression fitting('^' + QRegularExpression::escape(QString::fromStdString(old[1].text())) +
                                             "((^|, )[^,]+ DEFAULT [^,]+)*$");
            bool fits = false;
            for (const Row row : now)
                fits = fits || (row[0].view() == old[0].view() && row[2].view() == old[2].view() &&
                                fitting.match(QString::fromStdString(row[1].text())).hasMatch());
            QVERIFY2(fits, old[0].text().c_str());
        }
    }

    void theWorkThatTheFirstReleaseLeftOpenIsFinished() {
        const Database old = restored("0.1");
        // That release sent braces as they stood, and took a bare % in a reference.
        old.query("update signalbox.channels set settings = settings || $1::jsonb where kind = 'webhook'",
                  Json{{"headers", Json{{"X-Form", "{{a}}"}}}});
        old.query("update signalbox.event_definitions set schema = schema || $1::jsonb",
                  Json{{"definitions", Json{{"5%", Json{{"type", "object"}}}}},
                       {"allOf", Json::array(std::vector(1, Json{{"$ref", "#/definitions/5%"}}))}});
        migrate(old);
        Client(old).checkPayload("order.placed", {{"invoiceId", "inv-9"}});
        const Receiver receiver;
        const auto drainAt = [&](const char* time) {
            setClock(old, time);
            ProgramOptions options = usingDatabase(old);
            options.environment["HOOK"] = QString::fromStdString(receiver.url());
            outputOf(runProgram(ctlPath, {"worker", "--drain"}, options));
        };
        const auto valueOf = [&](const char* sql) { return Database(old.url()).query(sql).value().text(); };
        outputOf(runCtl(old, {"resume", "channel", "held"}));
        drainAt("2026-01-01T13:00:00Z");
        drainAt("2026-01-05T00:00:00Z");

        // Four effects were held. The queued payment adds one on each webhook.
        QCOMPARE(receiver.count(), 6);
        QCOMPARE(receiver.requests().back().headers.at("x-form"), "{{a}}");
        QCOMPARE(valueOf("select string_agg(payload ->> 'total', ' ' order by payload -> 'total') from signalbox.events"
                         " where name = 'order.released'"),
                 "7 12345678901234567890123.10");
        QCOMPARE(valueOf("select string_agg(message, '; ' order by message) from signalbox.inbox_messages"
                         " where created_at > '2026-01-01T12:00:00Z'"),
                 "inv-8 is unpaid; late");
        QCOMPARE(valueOf("select count(*) from signalbox.executions where finished_at is null"), "0");
    }

    void theOpenDigestsKeysCallsAndChildrenOfTheSecondReleaseAreFinished() {
        const Database old = restored("0.2");
        old.connection()->script("create view mine as select effect_key, status from signalbox.effects");
        migrate(old);
        const Receiver receiver;
        setClock(old, "2026-01-01T14:00:00Z");
        const Database database(old.url());
        database.connection()->script(R"(
            select signalbox.resume_channel('stock'), signalbox.emit_event('parcel.sent', jsonb_build_object('sku', sku))
            from unnest('{b,c}'::text[]) sku;
            select signalbox.emit_event('order.placed',
                '{"order": "o-7", "shop": "s", "customer": "di", "check": "fine", "lines": []}');
            select signalbox.retry_failed_effects(array(select effect_key from mine where effect_key ~ 'stock|summary')))");
        ProgramOptions options = usingDatabase(old);
        options.environment["HOOK"] = QString::fromStdString(receiver.url(""));
        outputOf(runProgram(ctlPath, {"worker", "--drain"}, options));

        std::map<std::string, std::string> sent;
        for (const ReceivedRequest& request : receiver.requests()) {
            const Json body = Json::parse(request.body);
            const Json& data = body["data"];
            sent[request.target + ' ' + data["sku"].text() + data["do"].text() + body["message"].text()] +=
                '+' + data["count"].text();
        }
        std::string all;
        for (const auto& [what, counts] : sent)
            all.append(what).append(counts).append("; ");
        QCOMPARE(all, "/service busy+; /service fine+; /stock ink+2; /stock nib+1; /stock pen+refuse+2+3; "
                      "/summary 1 on muted+; /summary 2 on open+; /summary 3 on refuse+; ");
        // The new order stands in line behind one whose call is ambiguous.
        QCOMPARE(database.query("select string_agg(message, ', ' order by message) from signalbox.inbox_messages")
                     .value()
                     .text(),
                 "packed o-1, packed o-2, packed o-3");
    }

    void itsMigrationsAreUnchanged_data() { addReleases(); }
    void itsMigrationsAreUnchanged() {
        QFETCH(QString, release);
        VERIFY_CONTAINS(shellOutput("sha256sum --check '" + folderOf(release) + "/migrations.sha256'",
                                    {.folder = SIGNALBOX_SOURCE_DIR "/sql/migrations"}),
                        "0001_events.sql: OK");
    }

    // An older program goes by the number of the last migration alone, so other code needs another number.
    void theLastMigrationVouchesForTheFunctionsAndViews() {
        const QString checksum =
            TestDatabase().text("select code_checksum from signalbox.migrations order by version desc");
        SqlFile last;
        for (const SqlFile& file : sqlFiles())
            last = file.path.starts_with("migrations/") ? file : last;
        const std::string line = "-- Functions and views: " + checksum.toStdString() + '\n';
        QVERIFY2(last.text.find(line) != std::string_view::npos,
                 ("A function or view has changed since " + std::string(last.path) +
                  ". Add a migration with the line\n" + line)
                     .c_str());
    }

    void everyPublicFunctionAndViewIsListedAndDocumented() {
        const TestDatabase database;
        QCOMPARE(
            database.text("select string_agg(proname, ' ') from pg_proc where pronamespace = 'signalbox'::regnamespace"
                          " and prosecdef and prorettype <> 'trigger'::regtype"
                          " and proname not in (select name from signalbox.public_api)"),
            "");
        const Result entries = database.query(R"(
            select name, entry from signalbox.public_api a left join lateral (
                select format('`%s(%s)`', proname, (select string_agg(n, ', ') from unnest(proargnames[:pronargs]) n)) as entry
                from pg_proc where a.kind = 'function' and pronamespace = 'signalbox'::regnamespace and proname = a.name
                union all
                select format('| `%s` | %s |', table_name, string_agg(column_name, ', ' order by ordinal_position))
                from information_schema.columns where a.kind = 'view' and table_schema = 'signalbox' and table_name = a.name
                group by table_name) described on true)");
        const std::string page = fileContent(SIGNALBOX_SOURCE_DIR "/docs/sql-reference.md").toStdString();
        for (const Row row : entries) {
            QVERIFY2(!row["entry"].isNull(), (row["name"].text() + " does not exist").c_str());
            QVERIFY2(page.find(row["entry"].view()) != std::string::npos,
                     ("the manual lacks " + row["entry"].text()).c_str());
        }
    }
};

SIGNALBOX_TEST(CompatibilityTest);
#include "compatibility_test.moc"
