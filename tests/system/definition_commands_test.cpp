#include "tests/support/engine_helpers.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;

class DefinitionCommandsTest : public QObject {
    Q_OBJECT

    static std::string inboxAt(const std::string& name, const std::string& more = {}) {
        return "channels: {" + name + ": {kind: in_app" + more + "}}\nroutes: {all: {event: e, to: [" + name + "]}}\n";
    }

private slots:
    void validateNeedsNoDatabaseAndNoSecrets() {
        const QTemporaryDir home;
        const ProgramOptions nowhere{{{"SIGNALBOX_DATABASE_URL", "host=" + home.path()}},
                                     SIGNALBOX_SOURCE_DIR "/resources"};
        QCOMPARE(outputOf(runProgram(ctlPath, {"validate", "recipes", "examples/orders.yaml", "--strict"}, nowhere)),
                 "8 files: 0 mistakes, 0 warnings");

        const QByteArray careless = "events: {e: {dedupe_window: 2s}}";
        QCOMPARE(runProgram(ctlPath, {"validate", "-"}, nowhere, careless).status, 0);
        QCOMPARE(runProgram(ctlPath, {"validate", "-", "--strict"}, nowhere, careless).status, 1);
        const ProgramResult wrong =
            runProgram(ctlPath, {"validate", "-", "--json"}, nowhere, "routes:\n  r: {event: e, to: [a, b]}");
        QCOMPARE(wrong.status, 1);
        const Json last = Json::parse(wrong.output.toStdString()).items().at(1);
        QCOMPARE(last["line"].text() + ':' + last["column"].text(), "2:25");
    }

    void removalsComeFirstWithTheirValuesAndAreCountedApart() {
        const TestDatabase database;
        applyText(database, "channels: {old: {kind: in_app, timeout: 3s}, kept: {kind: in_app, timeout: 1s}}\n"
                            "workflows: {w: {steps: [{id: a, sleep: 1s}, {id: b, sleep: 2s}]}}");
        const QByteArray next = "channels: {new: {kind: in_app}, kept: {kind: in_app, timeout: 2s}}\n"
                                "workflows: {w: {steps: [{id: a, sleep: 1s}, {id: b, sleep: 5s}]}}";
        const Json planned =
            Json::parse(outputOf(runCtl(database, {"apply", "-", "--dry-run", "--json"}, next)).toStdString());
        QCOMPARE(planned["changes"].items().at(0)["before"]["timeout"], Json("3s"));
        QCOMPARE(outputOf(runCtl(database, {"apply", "-", "--yes"}, next)),
                 "- channel old\n    - kind: in_app\n    - timeout: 3s\n"
                 "~ channel kept (timeout)\n    - timeout: 1s\n    + timeout: 2s\n"
                 "~ workflow w (steps)\n    - steps.b.sleep: 2s\n    + steps.b.sleep: 5s\n"
                 "+ channel new\n4 changes applied: 1 removal, 2 changes, 1 addition");
    }

    void anExportAppliesUnchangedAndUndoesNobodyInSilence() {
        const TestDatabase database;
        QCOMPARE(runCtl(database, {"export"}).status, 1);
        for (const char* example : {"fulfilment.yaml", "orders.yaml"}) {
            outputOf(
                runCtl(database, {"apply", SIGNALBOX_SOURCE_DIR "/resources/examples/" + QString(example), "--yes"}));
            QCOMPARE(shellOutput("signalboxctl export | signalboxctl apply -", usingDatabase(database)), "no changes");
        }
        const QByteArray exported = outputOf(runCtl(database, {"export"})).toUtf8();
        applyText(database, inboxAt("a"), {.by = "grace"});
        VERIFY_CONTAINS(runCtl(database, {"apply", "-", "--based-on", "2"}, exported).errors,
                        "grace changed the definitions meanwhile");
        VERIFY_CONTAINS(runCtl(database, {"apply", "-", "--yes"}, exported).errors,
                        "grace has applied revision 3 since");
        QCOMPARE(outputOf(runCtl(database, {"export", "--revision", "4"})).section('\n', 1),
                 QString(exported).section('\n', 1));
    }

    void applyAsksBeforeItRemoves() {
        const TestDatabase database;
        const QTemporaryDir folder;
        const ProgramOptions there = usingDatabase(database, folder.path());
        writtenFile(folder.filePath("a.yaml"), "channels: {a: {kind: in_app}}");
        writtenFile(folder.filePath("b.yaml"), "channels: {b: {kind: in_app}}");
        shellOutput("signalboxctl apply .", there);

        const ProgramResult unasked = runProgram(ctlPath, {"apply", "a.yaml"}, there, "yes\n");
        QCOMPARE(unasked.status, 1);
        VERIFY_CONTAINS(unasked.output, "- channel b");
        VERIFY_CONTAINS(unasked.errors, "--yes");
        const ProgramResult asJson = runProgram(ctlPath, {"apply", "a.yaml", "--json"}, there);
        QCOMPARE(asJson.status, 1);
        QCOMPARE(Json::parse(asJson.output.toStdString())["applied"], Json(false));

        const auto answerOnATerminal = [&](const QByteArray& answer) {
            return runProgram("script", {"-qec", "signalboxctl apply a.yaml", "/dev/null"}, there, answer);
        };
        QCOMPARE(answerOnATerminal("\n").status, 1);
        QCOMPARE(database.count("channel_status"), 2);
        VERIFY_CONTAINS(outputOf(answerOnATerminal("y\n")), "1 change applied");
        QCOMPARE(database.count("channel_status"), 1);
    }

    void applyAsksBeforeItUndoesSomeoneElsesChange_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("mine");
        QTest::addColumn<bool>("asks");
        QTest::newRow("my file again") << "signalboxctl apply mine.yaml"
                                       << "timeout: 1s, lease: 9s" << true;
        QTest::newRow("over theirs") << "signalboxctl apply mine.yaml"
                                     << "timeout: 3s, lease: 9s" << true;
        QTest::newRow("a stale checkout") << "true"
                                          << "timeout: 1s, lease: 8s" << true;
        QTest::newRow("with theirs") << "signalboxctl apply mine.yaml"
                                     << "timeout: 2s, lease: 8s" << false;
        QTest::newRow("a change of my own") << "true"
                                            << "timeout: 3s, lease: 9s" << false;
    }
    void applyAsksBeforeItUndoesSomeoneElsesChange() {
        QFETCH(QString, before);
        QFETCH(QString, mine);
        QFETCH(bool, asks);
        const TestDatabase database;
        const QTemporaryDir folder;
        const ProgramOptions there = usingDatabase(database, folder.path());
        const auto write = [&](const std::string& settings) {
            writtenFile(folder.filePath("mine.yaml"), inboxAt("a", ", " + settings).c_str());
        };
        write("timeout: 1s, lease: 9s");
        shellOutput(before, there);
        applyText(database, inboxAt("a", ", timeout: 1s, lease: 9s"), {.by = "grace"});
        applyText(database, inboxAt("a", ", timeout: 2s, lease: 9s"), {.by = "grace"});
        write(mine.toStdString());
        const ProgramResult result = runProgram(ctlPath, {"apply", "mine.yaml"}, there);
        QCOMPARE(result.status, asks ? 1 : 0);
        QCOMPARE(result.errors.contains("grace"), asks);
        shellOutput("signalboxctl apply mine.yaml --yes", there);
    }

    void aRollbackUndoesARenameFromEveryDoor() {
        const TestDatabase database;
        applyText(database, inboxAt("first"));
        const EventId event = Client(database).emit("e", Json::object());
        Worker(database).drain();
        applyText(database, inboxAt("second", ", renamed_from: first"));

        outputOf(runCtl(database, {"rollback", "1", "--note", "back"}));
        QCOMPARE(database.text("select string_agg(channel, ' ') from signalbox.effects"), "first");
        database.query("select signalbox.rollback_definitions(2, 'forth', 'ada')");
        QCOMPARE(database.text("select string_agg(channel, ' ') from signalbox.effects"), "second");
        database.query("select signalbox.rollback_definitions(1)");
        VERIFY_CONTAINS(outputOf(runCtl(database, {"replay", event.text().c_str()})), "suppressed");

        const Json history = Json::parse(outputOf(runCtl(database, {"history", "--json"})).toStdString());
        QCOMPARE(history.items().size(), 5);
        const Json& fourth = history.items().at(1);
        QCOMPARE(fourth["applied_by"].text() + ' ' + fourth["origin"].text() + ' ' + fourth["note"].text(),
                 "ada rollback to revision 2 forth");
        QCOMPARE(database.count("audit_log where note in ('back', 'forth')"), 2);
        VERIFY_CONTAINS(runCtl(database, {"rollback", "9"}).errors, "there is no revision 9");
    }

    void aDryRunShowsTheFirstEventsAndStoresNone() {
        const TestDatabase database;
        const ProgramResult result = runCtl(database, {"emit", "e", "--file", "-", "--dry-run"},
                                            "id,total\r\n" + QByteArray("inv-1,5\r\n").repeated(3000));
        VERIFY_CONTAINS(result.output, R"({"line":6,"name":"e","payload":{"id":"inv-1","total":"5"}})"
                                       "\n3000 would be emitted");
        QCOMPARE(result.errors, "standard input: e has no schema, so every value is text\n");
        QCOMPARE(database.count("events"), 0);
        QVERIFY(!runCtl(database, {"migrat"}).errors.contains("did you mean \"validate\""));
    }

    void shellsComplete_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("back") << "backtest";
        QTest::newRow("retry ex") << "executions";
        QTest::newRow("retry executions --la") << "--latest";
        QTest::newRow("resolve --as re") << "resend";
        QTest::newRow("--database x list quar") << "quarantine";
        QTest::newRow("apply ''") << "";
    }

    void shellsComplete() {
        QFETCH(QString, expected);
        const TestDatabase database;
        const QString typed = QTest::currentDataTag();
        QCOMPARE(outputOf(runProgram(
                     "bash",
                     {"-c", "source <(signalboxctl completion bash); COMP_WORDS=(signalboxctl " + typed +
                                "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _signalboxctl; echo ${COMPREPLY[@]}"},
                     usingDatabase(database))),
                 expected);
        // compadd only works inside the line editor.
        QCOMPARE(outputOf(runProgram(
                     "zsh",
                     {"-fc", "compdef() { :; }; _files() { :; }; compadd() { print -- ${(M)${(P)2}:#$PREFIX*}; };"
                             " source <(signalboxctl completion zsh); words=(signalboxctl " +
                                 typed + "); CURRENT=$#words; PREFIX=$words[-1]; _signalboxctl"},
                     usingDatabase(database))),
                 expected);
    }
};

SIGNALBOX_TEST(DefinitionCommandsTest);
#include "definition_commands_test.moc"
