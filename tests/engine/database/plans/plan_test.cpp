#include "signalbox/database/migrations.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"

#include <QFile>

using namespace signalbox;
using namespace signalbox::test;

/// Cost is counted in rows read, plans made and expressions compiled, which unlike time do not depend on the machine.
class PlanTest : public QObject {
    Q_OBJECT

    static constexpr int rowsOfEachSort = 2000;
    static constexpr int fewRows = rowsOfEachSort / 2;
    // PostgreSQL settles on a plan at a statement's sixth run.
    static constexpr int runsToSettle = 7;

    // An analyze would make every connection plan again.
    TestServer m_server{{"fsync=off", "autovacuum=off", "shared_preload_libraries=pg_stat_statements",
                         "pg_stat_statements.track=all", "pg_stat_statements.track_planning=on",
                         "jit_inline_above_cost=-1", "jit_optimize_above_cost=-1"}};
    TestDatabase m_database{m_server};
    Connection m_early{m_database.url()};
    /// One each, as functions share the plans of those that they call.
    std::map<std::string, Connection> m_earlyWithoutPin;

    static std::string planFile(const char* name) {
        QFile file(QString(SIGNALBOX_SOURCE_DIR "/tests/engine/database/plans/") + name);
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString()
                                              : throw Error("no file " + std::string(name));
    }

    std::vector<std::string> functionsWhere(const std::string& condition) const {
        std::vector<std::string> names;
        for (const Row row :
             m_database.query("select proname from pg_proc, cast(coalesce(proconfig, '{}') as text) settings "
                              "where pronamespace = 'signalbox'::regnamespace and " +
                              condition + " order by 1"))
            names.push_back(row[0].text());
        return names;
    }
    std::vector<std::string> pinned() const { return functionsWhere("settings ~ 'enable_|plan_cache_mode'"); }
    std::vector<std::string> uncompiled() const { return functionsWhere("settings ~ 'jit' and settings !~ 'enable_'"); }
    std::vector<std::string> hot() const {
        return functionsWhere(
            "proname in (select name from plans.calls) and (settings ~ 'enable_' or settings !~ 'jit')");
    }

    /// Of the last run. The first also reads the dead rows at a queue's head.
    static std::int64_t rowsRead(Connection& connection, const std::string& function, const char* schema,
                                 int runs = 2) {
        std::int64_t rows = 0;
        for (int run = 0; run < runs; ++run)
            rows = connection.query("select plans.rows_read($1, $2)", function, schema).value().integer();
        return rows;
    }

    QString thoseThatReadMuch(Connection& connection) const {
        QString found;
        for (const std::string& function : hot()) {
            if (const auto rows = rowsRead(connection, function, "signalbox"); rows > fewRows)
                found += QString("%1 reads %2 rows; ").arg(function.c_str()).arg(rows);
        }
        return found;
    }

    /// The sum of a column of pg_stat_statements over one call, made after `earlierRuns` others.
    std::int64_t spent(const std::string& column, const std::string& function, const char* schema,
                       int earlierRuns = 0) const {
        Connection connection(m_database.url());
        rowsRead(connection, function, schema, earlierRuns);
        connection.query("select pg_stat_statements_reset()");
        rowsRead(connection, function, schema, 1);
        return connection.query("select sum(" + column + ") from pg_stat_statements").value().integer();
    }

    static void addFewRows(const TestDatabase& database) {
        applyText(database, planFile("definitions.yaml"));
        Connection(database.url()).script(planFile("fill.sql") + planFile("calls.sql") + "select plans.fill(3)");
    }

    /// The unpinned go first, since they leave their plans in the functions that they share with the others.
    void settlePlans(Connection& connection) const {
        for (const auto& functions : {uncompiled(), hot()}) {
            for (const std::string& function : functions)
                rowsRead(connection, function, "signalbox", runsToSettle);
        }
    }

    /// And that the plan of `harmedByBitmaps`, if there is one, would not if it could use a bitmap.
    void verifyPlansMadeNowServeFullTables(const TestDatabase& database, const char* harmedByBitmaps = nullptr) const {
        database.query("select plans.copy_without('mapping', 'enable_bitmapscan')");
        Connection early(database.url());
        settlePlans(early);
        if (harmedByBitmaps)
            rowsRead(early, harmedByBitmaps, "mapping");
        database.query("select plans.fill($1)", rowsOfEachSort);
        QVERIFY(!harmedByBitmaps || rowsRead(early, harmedByBitmaps, "mapping") > fewRows);
        QCOMPARE(thoseThatReadMuch(early), QString());
    }

private slots:
    void initTestCase() {
        addFewRows(m_database);
        Connection setup(m_database.url());
        setup.script("create extension pg_stat_statements; select plans.copy_without('scanning', 'enable_seqscan'),"
                     " plans.copy_without('compiling', 'jit'), plans.copy_without('replanning', 'plan_cache_mode')");
        // On one page, as a few jobs fewer would be.
        setup.script("alter table signalbox.jobs reset (fillfactor); cluster signalbox.jobs using jobs_pkey;"
                     "alter table signalbox.open_effects reset (fillfactor);"
                     "cluster signalbox.open_effects using open_effects_pkey");
        setup.script("vacuum analyze");
        for (const std::string& function : pinned())
            rowsRead(m_earlyWithoutPin.try_emplace(function, m_database.url()).first->second, function, "scanning", 1);
        settlePlans(m_early);
        m_database.query("select plans.fill($1)", rowsOfEachSort);
    }

    void plansMadeOnSmallTablesServeFullOnes() { QCOMPARE(thoseThatReadMuch(m_early), QString()); }

    void plansMadeOnEmptyTablesServeFullOnes() {
        const TestDatabase database(m_server);
        addFewRows(database); // The statistics stay those of no rows.
        verifyPlansMadeNowServeFullTables(database);
    }

    // The indexes of open work are then large and nearly empty, which makes them look costly.
    void plansMadeAfterOneBacklogServeTheNext() {
        const TestDatabase database(m_server);
        addFewRows(database);
        Connection setup(database.url());
        setup.script("set default_statistics_target = 1000"); // Every row, so that no sample decides.
        setup.query("select plans.fill($1)", rowsOfEachSort);
        for (const char* step :
             {"select plans.drain()", "vacuum analyze", "select plans.fill(3)", "analyze signalbox.jobs"})
            setup.script(step);
        verifyPlansMadeNowServeFullTables(database, "claim_jobs");
    }

    void eachPinIsNeeded() {
        QVERIFY(!m_earlyWithoutPin.empty());
        std::string needless;
        for (auto& [function, connection] : m_earlyWithoutPin)
            needless += rowsRead(connection, function, "scanning") > fewRows ? "" : function + ' ';
        QCOMPARE(needless, "");
    }

    void fullTablesWithTheStatisticsOfSmallOnes() {
        Connection connection(m_database.url());
        QCOMPARE(thoseThatReadMuch(connection), QString());
    }

    void fullTablesWithTheirOwnStatistics() {
        m_database.query("analyze");
        Connection connection(m_database.url());
        QCOMPARE(thoseThatReadMuch(connection), QString());
    }

    void aChannelsEffectsAreFoundByTheirStatus() {
        for (const char* effects : {"effects where channel = 'calm' and status = 'ambiguous'", "list_ambiguous(10)"}) {
            Connection connection(m_database.url());
            const Transaction counting(connection);
            connection.query(std::string("select from signalbox.") + effects);
            QVERIFY2(connection.query("select plans.rows_read_so_far()").value().integer() < fewRows, effects);
        }
    }

    void pinnedPlansAreMadeOnce() {
        QVERIFY(spent("plans", "run_matcher", "signalbox", runsToSettle) <
                spent("plans", "run_matcher", "replanning", runsToSettle));
    }

    // Its small tables never change enough to get statistics, and compiling takes a tenth of a second each time.
    void aWorkerOnANewDatabaseCompilesNothing() {
        const Database database(m_server.cluster().url(m_server.createDatabase(false)));
        migrate(database);
        const Receiver receiver;
        applyText(database, "channels: {hook: {kind: webhook, url: '" + receiver.url() +
                                "'}, inbox: {kind: in_app}}\n"
                                "events: {go: {about: {thing: id}}}\nroutes: {r: {event: go, to: [hook, inbox]}}\n"
                                "workflows: {w: {event: go, steps: [{id: a, call: hook}, {id: b, invoke: child}, {id: "
                                "c, wait_for: go}]},"
                                " child: {concurrency: 1, steps: [{id: e, emit: done}]}}");
        m_database.query("select pg_stat_statements_reset()");
        database.query("select signalbox.emit_event('go'), signalbox.emit_event('go')");
        Worker(database).drain();
        QCOMPARE(receiver.count(), 4);
        QCOMPARE(m_database.text("select coalesce(string_agg(left(query, 100), '; '), '') from pg_stat_statements "
                                 "where jit_functions > 0"),
                 "");
    }

    void nothingIsCompiledThatWouldBeOtherwise() {
        m_database.query("update pg_class set reltuples = reltuples * 1000 "
                         "where relnamespace = 'signalbox'::regnamespace and reltuples > $1",
                         fewRows);
        const bool canCompile = m_database.query("select pg_jit_available()").value().boolean();
        std::vector<std::string> functions = uncompiled();
        functions.emplace_back("start_sends");
        for (const std::string& function : functions) {
            QVERIFY2(spent("jit_functions", function, "signalbox") == 0, function.c_str());
            QVERIFY2((spent("jit_functions", function, "compiling") > 0) == canCompile, function.c_str());
        }
    }
};

SIGNALBOX_TEST(PlanTest);
#include "plan_test.moc"
