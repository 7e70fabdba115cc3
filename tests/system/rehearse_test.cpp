#include "signalbox/core/text.h"
#include "signalbox/definitions/checked_definitions.h"
#include "signalbox/events/payload_schema.h"
#include "signalbox/signalbox.h"
#include "tests/support/program.h"
#include "tests/support/receiver.h"
#include "tests/support/test_database.h"
#include "tests/support/test_main.h"

#include <QXmlStreamReader>

#include <csignal>

#include <QDirIterator>

using namespace signalbox;
using namespace signalbox::test;

class RehearseTest : public QObject {
    Q_OBJECT

    static QString examples() { return SIGNALBOX_SOURCE_DIR "/resources/examples/"; }
    static ProgramResult rehearse(const QStringList& arguments, const QString& temporary = {}) {
        ProgramOptions options;
        if (!temporary.isEmpty())
            options.environment["TMPDIR"] = temporary;
        return runProgram(SIGNALBOX_BIN_DIR "/signalboxctl", QStringList{"rehearse"} + arguments, options);
    }

private slots:
    void theScenariosOfEachExamplePass() {
        const ProgramResult billing = rehearse({examples() + "billing"});
        QVERIFY2(billing.status == 0 && billing.output.contains("5 scenarios: 5 passed"),
                 qPrintable(billing.output + billing.errors));
        for (const QString name : {"orders", "fulfilment"}) {
            const ProgramResult result =
                rehearse({examples() + name + ".yaml", "--scenario", examples() + name + ".scenario.yaml"});
            QVERIFY2(result.status == 0 && result.errors.isEmpty(), qPrintable(result.output + result.errors));
        }
        QCOMPARE(runProgram(SIGNALBOX_BIN_DIR "/signalboxctl", {"validate", "--strict", examples() + "billing"}).output,
                 "1 file: 0 mistakes, 0 warnings\n");
        const PayloadSchema schema(
            Json::parse(runProgram(SIGNALBOX_BIN_DIR "/signalboxctl", {"schema", "--scenario"}).output.toStdString()));
        for (const std::filesystem::path& file : scenarioFilesIn({examples().toStdString()}))
            schema.check(readYaml(DefinitionsFile::read(file).bytes).toJson(), file.string());
    }

    void withinOneInstantACauseComesBeforeItsEffect() {
        const QTemporaryDir folder;
        writtenFile(folder.filePath("all.yaml"),
                    "workflows: {w: {event: a, steps: [{id: s, emit: b}]}, v: {event: b, steps: [{id: t, emit: c}]}}");
        writtenFile(folder.filePath("a.scenario.yaml"), "steps: [{emit: a}, {expect: {events: {b: 2}}}]");
        QStringList lines;
        for (const QString& line : rehearse({folder.path()}).output.split('\n').filter("09:00:00"))
            lines << line.section("09:00:00  ", 1);
        QCOMPARE(lines.join("; "), "event a {}; w: starts; w: emit s; event b {}; w: completed; v: starts; v: emit t; "
                                   "event c {}; v: completed");
    }

    void aFailureHasItsLineAndItsTimelineAndNothingIsSentOrLeft() {
        const QTemporaryDir folder;
        const QTemporaryDir temporary;
        const Receiver receiver;
        writtenFile(folder.filePath("all.yaml"),
                    QByteArray::fromStdString("channels:\n  hook: {kind: webhook, url: '" + receiver.url() +
                                              "', verify: {url: '" + receiver.url("/{{delivery.id}}") +
                                              "'}}\n"
                                              "  chat: {kind: slack, url: '${env:UNSET}'}\n  bot: {kind: telegram, "
                                              "token: '${file:/none}', chat_id: 1}\n"
                                              "routes: {all: {event: go, to: [hook, chat, bot]}}\ntable_triggers: {t: "
                                              "{table: missing, on: insert, emit: go}}"));
        writtenFile(folder.filePath("a.scenario.yaml"),
                    "replies: {hook: hang_up}\nsteps:\n  - emit: go\n  - wait: 1d\n  - expect:\n      delivered: "
                    "{chat: 1, bot: 1}\n      sent: {hook: 2}\n");
        writtenFile(folder.filePath("b.scenario.yaml"), "steps:\n  - emit: go\n  - expect: {sent: {hok: 1}}\n");
        writtenFile(folder.filePath("c.scenario.yaml"), "steps:\n  - wait: 1d\n\n  - wiat: <2d>\n");
        const ProgramResult result =
            rehearse({folder.path(), "--junit", folder.filePath("report.xml")}, temporary.path());
        QCOMPARE(result.status, 1);
        for (const char* part : {"a.scenario.yaml:7: sent to hook: expected 2, found 1",
                                 "Mon 2030-01-07 09:00:00  hook gets route all: unclear",
                                 "b.scenario.yaml:3: there is no channel \"hok\"; did you mean \"hook\"?",
                                 "c.scenario.yaml:4: ", "0 passed, 3 failed"})
            VERIFY_CONTAINS(result.output, part);
        QVERIFY(!result.output.contains("a.scenario.yaml:6"));
        QCOMPARE(receiver.count() + std::ssize(receiver.probes()), 0);
        QVERIFY(QDir(temporary.path()).isEmpty());

        QXmlStreamReader report(fileContent(folder.filePath("report.xml")));
        QStringList elements;
        while (report.readNext() != QXmlStreamReader::EndDocument && !report.hasError()) {
            if (report.isStartElement())
                elements << report.name().toString();
        }
        QCOMPARE(elements.join(' '), "testsuites testsuite testcase failure testcase error testcase error");
    }

    void aScenarioMayHaveOldLineEndsAndAStatusInQuotes() {
        const QTemporaryDir folder;
        writtenFile(folder.filePath("all.yaml"),
                    "channels: {hook: {kind: slack, url: '${env:U}'}}\nroutes: {all: {event: e, to: hook}}");
        writtenFile(folder.filePath("a.scenario.yaml"),
                    "# Old\rreplies: {hook: '400'}\rsteps: [{emit: e}, {expect: {failed: {hook: 1}}}]\r");
        VERIFY_CONTAINS(rehearse({folder.path()}).output, "1 passed");
    }

    void aRehearsalThatIsKilledLeavesNoServer() {
        const QTemporaryDir folder;
        const QTemporaryDir temporary;
        writtenFile(folder.filePath("all.yaml"), "schedules: {often: {cron: '* * * * *', emit: tick}}");
        writtenFile(folder.filePath("long.scenario.yaml"), "steps: [{wait: 3650d}]");
        Program program(SIGNALBOX_BIN_DIR "/signalboxctl", {"rehearse", folder.path()},
                        {{{"TMPDIR", temporary.path()}}});
        QVERIFY(eventually([&] {
            return QDirIterator(temporary.path(), {"postmaster.opts"}, QDir::Files, QDirIterator::Subdirectories)
                .hasNext();
        }));
        program.sendSignal(SIGKILL);
        QVERIFY(eventually([&] { return QDir(temporary.path()).isEmpty(); }));
    }

    void aProgramRunsItsOwnTasksUnderTheSameClockAndReplies() {
        Rehearsal rehearsal(parseTimestamp("2027-01-04T09:00:00Z"));
        rehearsal.apply({{"channels.yaml", "channels: {billing: {kind: webhook, url: '${env:UNSET}', retry: [1h]}}"}});
        rehearsal.define(
            Task{.name = "charge", .event = "due", .run = [](Context& context) {
                     context.sleepUntil("day", {.until = context.input()["on"].text()});
                     const auto ids = context.forEach("parts", 2, 2, [&](std::int64_t round) {
                         return context.call("pay", {"billing", "part " + std::to_string(round)}).reply["id"];
                     });
                     context.emitEvent("tell", "charged", {{"ids", Json::array(ids)}});
                 }});
        rehearsal.answer("billing", {RehearsedReply::refuse(), {200, {{"id", "x"}}}, {200, {{"id", "y"}}}});
        rehearsal.emitEvent("due", {{"on", "2027-02-01"}});
        QCOMPARE(joined(rehearsal.states("charge")), "waiting");
        rehearsal.wait(std::chrono::days(30));
        QCOMPARE(joined(rehearsal.states("charge")), "completed");
        QCOMPARE(rehearsal.sent("billing").at(0).at, parseTimestamp("2027-02-01T00:00:00Z"));
        QCOMPARE(rehearsal.database()
                     .query("select payload -> 'ids' from signalbox.events where name = 'charged'")
                     .value()
                     .text(),
                 "[\"y\", \"x\"]");
    }
};

SIGNALBOX_TEST(RehearseTest);
#include "rehearse_test.moc"
