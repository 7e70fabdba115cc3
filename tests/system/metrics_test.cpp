#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/served_database.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;

class MetricsTest : public QObject {
    Q_OBJECT

private slots:
    void theyCountWhatHappenedAndPassPromtool() {
        const ServedDatabase database;
        outputOf(runProgram("promtool", {"check", "metrics"}, {}, database.get("/metrics").body));
        Receiver receiver;
        receiver.answerNext(Answer::hangUp());
        applyText(database, "channels:\n  hook: {kind: webhook, url: '" + receiver.url() +
                                "'}\nroutes:\n  all: {event: paid, to: [hook]}\n"
                                "workflows:\n  w: {event: paid, steps: [{id: s, wait_for: never, timeout: 1d}]}\n");
        const Client client(database);
        for (const char* key : {"a", "b", "c", "a"})
            client.emit("paid", Json::object(), {key});
        Worker(database).drain();
        database.advanceClock({});
        client.emit("odd \"name\" \\ é");
        database.advanceClock(std::chrono::seconds(90));

        const HttpReply reply = database.get("/metrics");
        outputOf(runProgram("promtool", {"check", "metrics"}, {}, reply.body));
        for (const char* sample :
             {R"(effects{channel="hook",status="delivered"} 2)", R"(effects{channel="hook",status="ambiguous"} 1)",
              R"(effects{channel="hook",status="failed"} 0)",
              R"(effects_settled_total{channel="hook",status="delivered"} 2)", R"(events_emitted_total{name="paid"} 3)",
              "events_emitted_total{name=\"odd \\\"name\\\" \\\\ é\"} 1", R"(dedupe_hits_total{name="paid"} 1)",
              R"(queue_depth{queue="internal"} 1)", R"(queue_oldest_age_seconds{queue="internal"} 90)",
              R"(queue_oldest_age_seconds{queue="default"} 0)", "waits 3", "workers 0",
              R"(delivery_duration_seconds_bucket{channel="hook",le="+Inf"} 2)",
              R"(delivery_duration_seconds_count{channel="hook"} 2)"})
            VERIFY_CONTAINS(reply.body, QString("\nsignalbox_%1\n").arg(sample));

        const QString rules = fileContent(SIGNALBOX_SOURCE_DIR "/packaging/prometheus/alerts.yml");
        for (const auto& name : QRegularExpression("signalbox_\\w+").globalMatch(rules))
            VERIFY_CONTAINS(reply.body, QRegularExpression('\n' + name.captured() + "[{ ]"));

        Worker worker(database);
        worker.start();
        QVERIFY(eventually([&] { return database.get("/metrics").body.contains("\nsignalbox_workers 1\n"); }));
    }

    // Compiling these queries takes PostgreSQL a hundred times as long as running them.
    void neitherTheyNorStatusAreCompiledJustInTime() {
        TestServer server({"shared_preload_libraries=pg_stat_statements", "pg_stat_statements.track=all", "jit=on"});
        const ServedDatabase database({}, server);
        database.query("create extension pg_stat_statements");
        const auto compiled = [&] { return database.number("select sum(jit_functions) from pg_stat_statements"); };
        const int before = compiled();
        QCOMPARE(database.get("/metrics").status, 200);
        outputOf(runCtl(database, {"status"}));
        database.query("select signalbox.verdict()");
        QCOMPARE(compiled(), before);

        database.connection()->script("set local jit_above_cost = 0; select sum(n + 1) from generate_series(1, 9) n");
        QCOMPARE(compiled() > before, database.text("select pg_jit_available()") == "t");
    }

    void theAlertRulesFire() {
        outputOf(runProgram("promtool", {"test", "rules", SIGNALBOX_SOURCE_DIR "/tests/system/data/alerts_test.yml"}));
    }
};

SIGNALBOX_TEST(MetricsTest);
#include "metrics_test.moc"
