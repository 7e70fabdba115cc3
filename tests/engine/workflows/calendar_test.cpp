#include "signalbox/definitions/cron.h"
#include "signalbox/rehearsal/stage.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/dump.h"
#include "tests/support/test_main.h"

#include <random>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class CalendarTest : public QObject {
    Q_OBJECT

    /// When the step after this sleep is taken, if the event comes at `start`.
    static QString wakesAt(const QString& start, const QString& sleep, const std::string& payload = "{}") {
        Rehearsal rehearsal(parseTimestamp(start.toStdString()));
        rehearsal.apply(
            {{"w.yaml", "channels: {out: {kind: in_app}}\nworkflows: {w: {event: go, steps: [{id: rest, sleep: " +
                            sleep.toStdString() + "}, {id: tell, deliver: out}]}}"}});
        rehearsal.emitEvent("go", Json::parse(payload));
        rehearsal.wait(std::chrono::days(40));
        const auto sent = rehearsal.sent("out");
        return qt(sent.empty() ? rehearsal.database().query("select error from signalbox.executions").value().text()
                               : formatTimestamp(sent[0].at).substr(0, 16));
    }

    std::shared_ptr<Stage> m_stage = Stage::shared();

private slots:
    void aSleepEndsByTheCalendar_data() {
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("sleep");
        QTest::addColumn<QString>("wakes");
        const auto row = [](const char* name, const char* start, const QString& sleep, const char* wakes) {
            QTest::newRow(name) << QString(start) + ":00Z" << sleep << QString(wakes);
        };
        const QString office = "within: {days: mon-fri, hours: '09:00-17:00', timezone: Europe/Berlin}";
        const QString berlin = "within: {timezone: Europe/Berlin}";
        row("an instant", "2027-01-04T09:00", "{until: '2027-01-05T10:30:00+02:00'}", "2027-01-05T08:30");
        row("epoch seconds", "2027-01-04T09:00", "{until: 1799143200}", "2027-01-05T10:00");
        row("the past", "2027-01-04T09:00", "{until: 2020-01-01}", "2027-01-04T09:00");
        row("the past, after hours", "2027-01-08T16:00", "{until: 2020-01-01, " + office + '}', "2027-01-11T08:00");
        row("inside the hours", "2027-01-08T15:59", '{' + office + '}', "2027-01-08T15:59");
        row("a night shift", "2027-01-09T01:00", "{within: {days: [fri], hours: '22:00-06:00'}}", "2027-01-09T01:00");
        row("lunch", "2027-01-04T12:10", "{within: {hours: ['9-12', '13:30-17']}}", "2027-01-04T13:30");
        row("days over spring", "2027-03-20T00:00", "{until: '2027-03-30 09:00', offset: -3d, " + berlin + '}',
            "2027-03-27T08:00");
        row("days over autumn", "2027-10-20T00:00", "{until: 2027-11-02, offset: -3d, " + berlin + '}',
            "2027-10-29T22:00");
        row("hours over spring", "2027-03-20T00:00", "{until: 2027-03-28, offset: 5h, " + berlin + '}',
            "2027-03-28T04:00");
        row("hours after spring", "2027-03-26T17:00", '{' + office + '}', "2027-03-29T07:00");
        row("hours after autumn", "2027-10-29T17:00", '{' + office + '}', "2027-11-01T08:00");
        row("a skipped time", "2027-03-20T00:00", "{until: '2027-03-28T02:30', " + berlin + '}', "2027-03-28T01:00");
        row("a repeated time", "2027-10-20T00:00", "{until: '2027-10-31T02:30', " + berlin + '}', "2027-10-31T00:30");
        row("skipped hours", "2027-03-27T00:00", "{within: {days: sun, hours: '02:00-03:00', timezone: Europe/Berlin}}",
            "2027-04-04T00:00");
    }
    void aSleepEndsByTheCalendar() {
        QFETCH(QString, start);
        QFETCH(QString, sleep);
        QTEST(wakesAt(start, sleep), "wakes");
    }

    void whatComesFromTheEventIsUsedOrNamed() {
        const auto with = [](const Json& at, const char* zone) {
            return wakesAt(
                "2027-01-04T09:00:00Z",
                "{until: '{{event.payload.at}}', within: {hours: '09:00-17:00', timezone: '{{event.payload.zone}}'}}",
                Json{{"at", at}, {"zone", zone}}.dump());
        };
        QCOMPARE(with("2027-01-18", "Asia/Kolkata"), "2027-01-18T03:30");
        VERIFY_CONTAINS(with("18.01.2027", "UTC"), "step rest: \"18.01.2027\" is not a time");
        VERIFY_CONTAINS(with("2027-02-30", "UTC"), "\"2027-02-30\" is not a time");
        VERIFY_CONTAINS(with(1799143200000, "UTC"), "\"1799143200000\" is not a time");
        VERIFY_CONTAINS(with(20270118, "UTC"), "\"20270118\" is not a time");
        VERIFY_CONTAINS(with("2027-01-18", "CET"), "there is no time zone \"CET\"");
    }

    void whatIsWrittenWrongIsRefused() {
        const RoutedRig rig;
        const auto refusal = [&](const QString& sleep) {
            return rig.refusalOf("workflows: {w: {steps: [{id: s, sleep: " + sleep + "}]}}");
        };
        VERIFY_CONTAINS(refusal("{until: tomorrow}"), "is not a time");
        VERIFY_CONTAINS(refusal("{within: {days: mo-fr}}"), "are no days");
        VERIFY_CONTAINS(refusal("{within: {hours: '9:00-9:00'}}"), "are no hours");
        VERIFY_CONTAINS(refusal("{within: {hours: 9-17, timezone: Europe/Berln}}"), "no time zone");
        VERIFY_CONTAINS(refusal("{offset: -1d}"), "needs an until");
        VERIFY_CONTAINS(refusal("{within: {timezone: UTC}}"), "a sleep takes");
        VERIFY_CONTAINS(refusal("1M"), "not a duration");
        VERIFY_CONTAINS(refusal("P1M"), "not a duration");
        for (const auto& [written, meant] : {std::pair("2 days", "2d"),
                                             {"90 min", "90m"},
                                             {"P3D", "3d"},
                                             {"PT1H30M", "90m"},
                                             {"1 Hour 5 secs", "3605s"}})
            QCOMPARE(formatDuration(parseDuration(written)), meant);
    }

    void anOutageDoesNotPutAStepOutsideItsHours() {
        const RoutedRig rig;
        rig.advanceClock(std::chrono::ceil<Duration>(parseTimestamp("2031-01-06T07:00:00Z") -
                                                     rig.query("select signalbox.now()").value().timestamp()));
        rig.define(
            "channels: {out: {kind: webhook, url: URL}}\n"
            "workflows: {w: {event: go, steps: [{id: s, sleep: {within: {hours: 9-17}}}, {id: tell, deliver: out}]}}");
        rig.happen("go");
        rig.drain();
        rig.pass(15h);
        QCOMPARE(rig.receiver.count(), 0);
        QCOMPARE(rig.text("select to_char(run_at at time zone 'UTC', 'DD HH24:MI') from signalbox.executions"),
                 "07 09:00");
        rig.pass(12h);
        QCOMPARE(rig.receiver.count(), 1);
    }

    void anInvokeStartsAtItsTimeAndHoldsNoSlotUntilThen() {
        const RoutedRig rig;
        rig.define("workflows: {w: {concurrency: 1, cancel_on: stop, steps: [{id: s, emit: done}], result: "
                   "'{{event.payload.n}}'}}");
        rig.advanceClock(1s);
        const Timestamp now = rig.query("select signalbox.now()").value().timestamp();
        const Client client(rig);
        const ExecutionId later = client.invoke("w", {{"n", 1}}, {.dedupeKey = "k", .at = now + 1h});
        client.invoke("w", {{"n", 2}});
        rig.drain();
        QCOMPARE(rig.count("events where name = 'done'"), 1);
        QCOMPARE(rig.text("select waits_for from signalbox.open_work"), "time");
        VERIFY_CONTAINS(traceText(rig, ExecutionFilter{later}), "invoked for a later time");
        client.invoke("w", {{"n", 3}}, {.dedupeKey = "k", .at = now + 3h});
        rig.pass(2h);
        QCOMPARE(stateOf(rig, later), "waiting");
        rig.pass(2h);
        QCOMPARE(rig.text("select result from signalbox.executions where id = $1", later), "3");

        const ExecutionId stopped = client.invoke("w", {{"n", 4}}, {.at = now + 9h});
        rig.happen("stop");
        rig.pass(9h);
        QCOMPARE(stateOf(rig, stopped), "cancelled");
    }

    void aScheduleThatIsSetAtRunTimeOutlastsAnApply() {
        const RoutedRig rig;
        const QString file =
            "events: {renew: {about: {customer: id}}}\nschedules: {fixed: {cron: '@annually', emit: year}}";
        rig.define(file);
        const Client client(rig);
        client.setSchedule({"renew-c1042", "*/60 * * * *", "Europe/Berlin", "renew", {{"id", "c1042"}}});
        client.setSchedule({"other", "0 * * * *", "UTC", "renew", {{"id", "c7"}}});
        rig.define(file);
        rig.pass(1h);
        QCOMPARE(rig.count("events where name = 'renew'"), 2);
        VERIFY_CONTAINS(errorOf<Conflict>([&] {
                            client.setSchedule({"fixed", "* * * * *", "UTC", "x"});
                        }),
                        "is in the definitions");
        VERIFY_CONTAINS(errorOf<Conflict>([&] { client.removeSchedule("fixed"); }), "is in the definitions");
        VERIFY_CONTAINS(rig.refusalOf("schedules: {other: {cron: '@daily', emit: x}}"), "was set at run time");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] {
                            client.setSchedule({"z", "@daily", "Mars/Base", "x"});
                        }),
                        "no time zone");

        rig.query("select signalbox.erase_about('customer', 'c1042', 'asked')");
        QCOMPARE(tablesWith(rig, "c1042"), "");
        QVERIFY(client.removeSchedule("other") && !client.removeSchedule("other"));
        rig.pass(1h);
        QCOMPARE(rig.count("events where name = 'renew'"), 2);
    }

    void theDatabaseReadsACronAsTheFilesCheckDoes() {
        const TestDatabase database;
        const std::vector<std::string> parts{"*",       "*",    "*",       "*",   "1",   "5",     "0",   "7",   "31",
                                             "*/7",     "*/60", "*/0",     "2-5", "5-2", "1-9/3", "3/4", "1,3", "mon",
                                             "fri-sun", "FEB",  "jan-mar", "1,",  "x",   "30",    "2",   "-1",  "1-"};
        std::mt19937 random(26);
        int accepted = 0;
        for (int round = 0; round < 1500; ++round) {
            std::vector<std::string> fields(5, "*");
            for (int changed = 0; changed < 2; ++changed)
                fields[random() % 5] = parts[random() % parts.size()];
            const std::string cron = joined(fields, " ");
            Json inFile;
            Json inDatabase;
            errorOf<InvalidInput>([&] { inFile = parseCron(cron); });
            errorOf<InvalidInput>(
                [&] { inDatabase = database.query("select signalbox.parse_cron($1)", cron).value().json(); });
            QVERIFY2(inFile == inDatabase, cron.c_str());
            accepted += inFile.isNull() ? 0 : 1;
        }
        QVERIFY(accepted > 300 && accepted < 1200);
    }
};

SIGNALBOX_TEST(CalendarTest);
#include "calendar_test.moc"
