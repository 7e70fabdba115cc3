#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class StatsAndTimelineTest : public QObject {
    Q_OBJECT

    static Json jsonOf(const Database& database, const QStringList& arguments) {
        return Json::parse(outputOf(runCtl(database, arguments + QStringList{"--json"})).toStdString());
    }
    static void beat(const Database& database, const char* worker) {
        database.query("select signalbox.report_worker($1, '{}', null, '{}', p_version => '9.9', p_host => 'box'),"
                       " signalbox.record_findings()",
                       worker);
    }

private slots:
    void statsHaveEachStepsTimesBesideLastWeeksAndOutlastTheEvents() {
        const TestDatabase database;
        applyText(
            database,
            "retention: 1d\nworkflows:\n  w:\n    event: go\n    concurrency: {limit: 100, by: '{{event.payload.k}}'}\n"
            "    steps:\n      - {id: rounds, repeat: 1, steps: [{id: rest, sleep: '{{event.payload.s}}s'}]}\n"
            "      - {id: tell, emit: done, payload: {a: '{{event.payload.a}}'}}");
        const auto start = [&](const char* seconds, int count) {
            database.query(
                "select count(signalbox.emit_event('go', jsonb_strip_nulls(jsonb_build_object('k', 'x', 's', " +
                    std::string(seconds) + ", 'a', nullif(n, 1))))) from generate_series(1, $1::int) n",
                count);
            Worker(database).drain();
        };
        database.advanceClock(0s);
        start("2", 10);
        database.advanceClock(1h);
        Worker(database).drain();
        database.advanceClock(24h * 4);
        start("n", 103);
        QCOMPARE(database.count("executions where state = 'completed'"), 0);

        const Json stats = jsonOf(database, {"stats", "w", "--since", "1h"});
        QCOMPARE(stats["started"].asInt(), 103);
        QCOMPARE(stats["in_line"].asInt(), 3);
        QCOMPARE(stats["lines"].items().at(0)["key"].text(), "x");
        const Json& rest = stats["steps"].items().at(1);
        QCOMPARE(rest["step"].text(), "rest");
        QCOMPARE(rest["live"].asInt(), 100);
        QCOMPARE(rest["last_week_p95_ms"].asInt(), 2000);
        const Json week = jsonOf(database, {"stats", "w"});
        QCOMPARE(week["completed"].asInt(), 9);
        QCOMPARE(week["failed"].asInt(), 1);
        QCOMPARE(week["steps"].items().at(2)["failures"].asInt(), 1);
        VERIFY_CONTAINS(outputOf(runCtl(database, {"stats", "w"})), "finished    9 completed, 1 failed, 0 cancelled");
        QCOMPARE(jsonOf(database, {"list", "executions", "--step", "rest", "--limit", "500"}).items().size(), 100U);
        QCOMPARE(jsonOf(database, {"list", "executions", "--waits-for", "slot"}).items().size(), 3U);
        VERIFY_CONTAINS(runCtl(database, {"stats", "v"}).errors, "there is no task");
        VERIFY_CONTAINS(runCtl(database, {"stats", "w", "--since", "90d"}).errors, "within the last 31 days");

        database.advanceClock(100s);
        Worker(database).drain();
        const Json slept = jsonOf(database, {"stats", "w", "--since", "1h"})["steps"].items().at(1);
        QVERIFY(std::abs(slept["median_ms"].asInt() - 50'000) <= 5000 &&
                std::abs(slept["p95_ms"].asInt() - 95'000) <= 9500);
    }

    void aKilledWorkerIsLateAndThenLost() {
        const TestDatabase database;
        database.advanceClock(0s);
        beat(database, "doomed");
        QStringList states;
        for (int look = 0; look < 3; ++look, database.advanceClock(16s)) {
            const Json status = jsonOf(database, {"status"});
            states.append(QString::fromStdString(status["worker_list"].items().at(0)["state"].text() + ' ' +
                                                 status["verdict"].text()));
        }
        QCOMPARE(states.join(", "), "alive ok, late ok, lost attention");
        database.advanceClock(5min);
        beat(database, "heir");
        QCOMPARE(jsonOf(database, {"status"})["verdict"].text(), "ok");
        const QString timeline = outputOf(runCtl(database, {"timeline"}));
        QVERIFY2(
            timeline.contains(QRegularExpression("doomed started, with version 9.9.*doomed is late.*doomed is lost.*"
                                                 "after 6 min: no worker is running",
                                                 QRegularExpression::DotMatchesEverythingOption)),
            qPrintable(timeline));
    }

    void theTimelineTellsAShiftInWords() {
        const TestDatabase database;
        Receiver receiver;
        applyText(database,
                  "channels: {hook: {kind: webhook, url: '" + receiver.url() +
                      "', pause_after: 0, expires: 1h}}\n"
                      "routes: {r: {event: e, to: [hook]}}",
                  {.by = "ben"});
        database.advanceClock(0s);
        receiver.answerAlways({502, "<b>bad</b> [x](http://example.org)"});
        database.query("select count(signalbox.emit_event('e')) from generate_series(1, 4)");
        Worker(database).drain();
        beat(database, "w");
        database.advanceClock(10min);
        database.query("create role alice login in role signalbox_operator");
        const Database alice(database.url() + "&user=alice");
        const std::string two = "array(select effect_key from signalbox.effects where status = 'ambiguous' limit 2)";
        alice.query("select signalbox.resolve_effects(" + two + ", 'delivered', 'in *their* log', 'root@vm')");
        alice.query("select signalbox.resolve_effects(" + two + ", 'discard', 'too late', 'root@vm')");
        beat(database, "w");
        database.advanceClock(1min);
        alice.query("select signalbox.replay_events(array(select id from signalbox.events where name = 'e'))");
        alice.query("select signalbox.pause_channel('hook', 'moving'), signalbox.emit_event('e')");
        drainWithoutSending(database);
        database.advanceClock(2h);
        Worker(database).drain();
        database.query("select signalbox.fold_counters()");

        const QString timeline = outputOf(runCtl(database, {"timeline"}));
        qsizetype at = 0;
        for (const char* entry :
             {"ben applied test.yaml: add channel hook, add route r",
              "attention   4 deliveries on hook need a decision",
              "alice (root@vm) marked 2 deliveries on hook as delivered (in *their* log)",
              "alice (root@vm) discarded 2 deliveries on hook (too late)", "over        after 10 min: 4 deliveries",
              "alice replayed 4 events named e: 4 suppressed", "alice paused the channel hook (moving)",
              "still_open  hook is paused by alice",
              "Signalbox discarded 1 delivery on hook, as the time to send had run out"})
            QVERIFY2((at = timeline.indexOf(entry, at)) >= 0, qPrintable(entry + (" in\n" + timeline)));
        QVERIFY(!outputOf(runCtl(database, {"timeline", "--since", "1h"})).contains("replayed"));
        const QString markdown = outputOf(runCtl(database, {"timeline", "--markdown"}));
        VERIFY_CONTAINS(markdown, "## Still open\n\n- hook is paused by alice");
        VERIFY_CONTAINS(markdown, "in \\*their\\* log");
        VERIFY_CONTAINS(markdown, "\\<b\\>bad\\</b\\> \\[x\\]");
        QCOMPARE(jsonOf(database, {"list", "audit", "--name", "replay"}).items().at(0)["what"].text(),
                 "replayed 4 events named e: 4 suppressed (2 already delivered, 2 discarded by an operator)");
    }
};

SIGNALBOX_TEST(StatsAndTimelineTest);
#include "stats_and_timeline_test.moc"
