#include "signalbox/tasks/queue_actions.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class ScheduleTest : public QObject {
    Q_OBJECT

    static void setClock(const RoutedRig& rig, const std::string& utc) {
        rig.advanceClock(std::chrono::round<Duration>(parseTimestamp(utc + ":00+00") -
                                                      rig.query("select signalbox.now()").value().timestamp()) +
                         5s);
    }
    static QString schedule(const QString& settings) { return "schedules: {s: {emit: tick, " + settings + "}}"; }
    /// Day, hour and minute, in UTC.
    static QString ticks(const RoutedRig& rig) {
        rig.drain();
        return rig.text(
            "select string_agg(substr(payload ->> 'scheduled_for', 9, 8), ' ' order by seq) from signalbox.events");
    }

private slots:
    void eachTimeComesOnce_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("until");
        QTest::addColumn<QString>("ticks");
        const QString berlin = ", timezone: Europe/Berlin";
        QTest::newRow("a time that is skipped") << "cron: 30 2 * * *" + berlin << "2031-03-29 00:00"
                                                << "2031-03-31 12:00"
                                                << "29T01:30 30T01:00 31T00:30";
        QTest::newRow("many that are skipped") << "cron: '*/30 1-3 * * *'" + berlin << "2031-03-29 12:00"
                                               << "2031-03-30 12:00"
                                               << "30T00:00 30T00:30 30T01:00 30T01:30";
        QTest::newRow("a time that is repeated") << "cron: 30 2 * * *" + berlin << "2031-10-25 00:00"
                                                 << "2031-10-27 12:00"
                                                 << "25T00:30 26T00:30 27T01:30";
        QTest::newRow("a midnight that is skipped") << "cron: '@daily', timezone: America/Havana"
                                                    << "2031-03-08 00:00"
                                                    << "2031-03-10 12:00"
                                                    << "08T05:00 09T05:00 10T04:00";
        QTest::newRow("either kind of day") << "cron: 0 9 13 * fri"
                                            << "2031-01-01 00:00"
                                            << "2031-01-14 00:00"
                                            << "03T09:00 10T09:00 13T09:00";
        QTest::newRow("a weekend") << "cron: 5 0 * JAN sat-sun"
                                   << "2031-01-01 00:00"
                                   << "2031-01-07 00:00"
                                   << "04T00:05 05T00:05";
        QTest::newRow("a leap day") << "cron: 0 0 29 2 *"
                                    << "2033-01-01 00:00"
                                    << "2037-01-01 00:00"
                                    << "29T00:00";
    }

    void eachTimeComesOnce() {
        QFETCH(QString, settings);
        QFETCH(QString, from);
        QFETCH(QString, until);
        const RoutedRig rig;
        setClock(rig, from.toStdString());
        rig.define(schedule(settings + ", missed: all"));
        setClock(rig, until.toStdString());
        QTEST(ticks(rig), "ticks");
    }

    void theRepeatedHourBringsNoSecondTickWhileItIsLivedThrough() {
        const RoutedRig rig;
        setClock(rig, "2031-10-26 00:00");
        rig.define(schedule("cron: 30 2 * * *, timezone: Europe/Berlin"));
        for (const char* time : {"00:30", "01:00", "01:30", "02:30"}) {
            setClock(rig, std::string("2031-10-26 ") + time);
            QCOMPARE(ticks(rig), "26T00:30");
        }
    }

    void catchUpIsAsMissedSaysAndBounded() {
        for (const auto& [missed, count] : std::map<QString, int>{{"last", 1}, {"skip", 0}, {"all", 1000}}) {
            const RoutedRig rig;
            setClock(rig, "2031-01-01 00:01");
            rig.define(schedule("cron: '*/10 * * * *', missed: " + missed));
            setClock(rig, "2031-12-01 00:05");
            QVERIFY(ticks(rig).endsWith(count > 0 ? "01T00:00" : ""));
            QCOMPARE(rig.count("events"), count);
            QCOMPARE(rig.count("schedules where missed_from = '2031-01-01 00:10Z' and next_at = '2031-12-01 00:10Z'"),
                     1);
            VERIFY_CONTAINS(traceText(rig, ScheduleFilter{}), "Left out");
        }
    }

    void neitherTwoWorkersNorARestartNorAnApplyNorTheClockRepeatsATick() {
        const RoutedRig rig;
        QString many = "schedules:\n";
        for (int number = 0; number < 30; ++number)
            many += QString("  s%1: {cron: '@hourly', emit: tick}\n").arg(number);
        setClock(rig, "2031-01-01 00:30");
        rig.define(many);
        setClock(rig, "2031-01-01 01:00");
        rig.define(many);
        {
            const std::jthread one([&] { rig.drain(); }), other([&] { rig.drain(); });
        }
        rig.define(many);
        rig.drain();
        QCOMPARE(rig.count("events") + rig.count("dedupe_hits"), 30);

        setClock(rig, "2030-12-31 23:30");
        rig.query("select signalbox.restart_timers(true)");
        setClock(rig, "2031-01-01 00:00");
        rig.drain();
        setClock(rig, "2031-01-01 01:00");
        rig.drain();
        QCOMPARE(rig.count("events"), 60);
    }

    void anOperatorPausesResumesAndRunsIt() {
        const RoutedRig rig;
        const QueueActions actions(rig, "ana");
        setClock(rig, "2031-01-01 00:30");
        rig.define(schedule("cron: '@hourly', missed: all, payload: {site: a}"));
        actions.setSchedulePaused("s", true);
        setClock(rig, "2031-01-01 05:30");
        rig.define(schedule("cron: 0 * * * *, missed: all, payload: {site: a}"));
        QCOMPARE(ticks(rig), "");
        actions.runSchedule("s", "by hand");
        actions.setSchedulePaused("s", false);
        setClock(rig, "2031-01-01 06:00");
        QCOMPARE(rig.text("select signalbox.verdict()"), "failing");
        QCOMPARE(ticks(rig), "01T05:30 01T06:00");
        QCOMPARE(rig.count("events where payload ->> 'site' = 'a'"), 2);
        QCOMPARE(rig.count("audit_log where action like '% schedule'"), 3);
    }

    void mistakesAreRefused() {
        const RoutedRig rig;
        for (const auto& [settings, error] :
             std::map<QString, QString>{{"cron: 0 0 0 * * *", "five fields"},
                                        {"cron: 60 * * * *", "\"60\" is no minute"},
                                        {"cron: '*/0 * * * *'", "is no minute"},
                                        {"cron: 0 22-2 * * *", "goes backwards"},
                                        {"cron: 0 0 30 feb *", "would never run"},
                                        {"cron: '@daily', timezone: CET", "no time zone"},
                                        {"cron: '@daily', timezone: Europe/Berln", "no time zone"},
                                        {"cron: '@daily', missed: none", "cannot be"}})
            VERIFY_CONTAINS(rig.refusalOf(schedule(settings)), error);
        VERIFY_CONTAINS(rig.refusalOf("events: {tick: {schema: {required: [site]}}}\n" + schedule("cron: '@daily'")),
                        "/site is required");
    }
};

SIGNALBOX_TEST(ScheduleTest);
#include "schedule_test.moc"
