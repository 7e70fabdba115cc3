#include "tests/support/receiver.h"
#include "tests/support/test_main.h"
#include "tests/system/http_client.h"
#include "tests/system/shell.h"

#include <QTest>

#include <csignal>

using namespace signalbox;
using namespace signalbox::test;

class CommandLineTest : public QObject {
    Q_OBJECT

    static Json jsonOf(const ProgramResult& result) { return Json::parse(outputOf(result).toStdString()); }

    static void routeTo(const Database& database, const Receiver& receiver) {
        const std::string yaml = "channels:\n  hook: {kind: webhook, timeout: 60s, url: '" + receiver.url() +
                                 "'}\nroutes:\n  all: {event: paid, to: [hook]}\n";
        outputOf(runCtl(database, {"apply", "-"}, QByteArray::fromStdString(yaml)));
    }

private slots:
    void fromEmitToResolveAndReplay() {
        const TestDatabase database;
        Receiver receiver;
        routeTo(database, receiver);
        const QString id = outputOf(runCtl(database, {"emit", "paid", "[1.10]", "--dedupe-key", "k"}));
        QCOMPARE(outputOf(runCtl(database, {"emit", "paid", "-", "--dedupe-key", "k"}, "{}")), id);
        receiver.answerNext(Answer::hangUp());
        QCOMPARE(outputOf(runCtl(database, {"worker", "--drain"})), "");

        const QString key = id + ":hook";
        VERIFY_CONTAINS(outputOf(runCtl(database, {"list", "ambiguous"})), key);
        const Json status = jsonOf(runCtl(database, {"status", "--json"}));
        QCOMPARE(status["dedupe_hits"].asInt(), 1);
        QCOMPARE(status["channels"].items().at(0)["ambiguous"].asInt(), 1);

        outputOf(runCtl(database, {"resolve", key, "--as", "delivered", "--note", "in their log"}));
        const ProgramResult again = runCtl(database, {"resolve", key, "--as", "resend", "--note", "n"});
        QCOMPARE(again.status, 1);
        VERIFY_CONTAINS(again.errors, "already");
        VERIFY_CONTAINS(outputOf(runCtl(database, {"list", "audit"})), "in their log");

        const QString preview = outputOf(runCtl(database, {"replay", id, "--dry-run"}));
        VERIFY_CONTAINS(preview, "suppressed");
        QCOMPARE(database.count("effects where status = 'duplicate_suppressed'"), 0);
        QCOMPARE(outputOf(runCtl(database, {"replay", id})), preview);
        outputOf(runCtl(database, {"worker", "--drain"}));
        VERIFY_CONTAINS(outputOf(runCtl(database, {"status"})),
                        "1 delivered, 0 ambiguous, 0 failed, 0 discarded, 1 dup");
        QCOMPARE(receiver.count(), 1);
        VERIFY_CONTAINS(QString::fromStdString(receiver.requests()[0].body), "[1.10]");

        database.advanceClock(std::chrono::days(40));
        const Json planned = jsonOf(runCtl(database, {"maintenance", "--dry-run", "--json"}));
        QCOMPARE(planned["events"].asInt(), database.count("events"));
        QCOMPARE(jsonOf(runCtl(database, {"maintenance", "--json"}))["events"].asInt(), planned["events"].asInt());
        QCOMPARE(database.count("events"), 0);
    }

    void listsAreTablesOrJson() {
        const TestDatabase database;
        outputOf(runCtl(database, {"apply", SIGNALBOX_SOURCE_DIR "/resources/examples/orders.yaml"}));
        const QString payload = R"({"invoiceId":"inv-1","total":12345678901234567890123.10})";
        for (int twice = 0; twice < 2; ++twice)
            outputOf(runCtl(database, {"emit", "order.placed", payload, "--dedupe-key", "\x1b[2J\nfake"}));
        outputOf(runCtl(database, {"emit", "other"}));
        outputOf(runCtl(database, {"worker", "--drain"}));

        const QString table = outputOf(runCtl(database, {"list", "events"}));
        QCOMPARE(table.count('\n'), 2);
        QVERIFY(!table.contains('\x1b'));
        const Json events = jsonOf(runCtl(database, {"list", "events", "--name", "order.placed", "--json"}));
        QCOMPARE(events.items().size(), 1U);
        QCOMPARE(events.items()[0]["payload"]["total"].text(), "12345678901234567890123.10");
        VERIFY_CONTAINS(runCtl(database, {"list", "events", "--limit", "1"}).errors, "raise --limit");
        VERIFY_CONTAINS(outputOf(runCtl(database, {"list", "waits"})), "inv-1");
        VERIFY_CONTAINS(outputOf(runCtl(database, {"list", "executions"})), "chase-payment  waiting");
        VERIFY_CONTAINS(outputOf(runCtl(database, {"list", "dedupe-hits"})), "order.placed");
        QCOMPARE(outputOf(runCtl(database, {"list", "effects", "--json"})), "[]");
    }

    void badInputGetsOneMessageAndChangesNothing_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QStringList& arguments, const char* cause, const QByteArray& input = {}) {
            QTest::newRow(cause) << arguments << input << cause;
        };
        row({"emit", "a", "{\"a\":"}, "line 1, column");
        row({"emit", "a", R"("\u0000")"}, "NUL character");
        row({"emit", "a", "-"}, "NUL byte", QByteArray("{}  \0{}", 7));
        row({"emit", "a", "-"}, "1 MiB", '"' + QByteArray(1'100'000, 'a') + '"');
        row({"emit", "a", "--dedupe-key", ""}, "key is empty");
        row({"emit", "a", "--metadata", "{"}, "--metadata: invalid JSON");
        row({"emit", "a", "--file", "/nowhere.jsonl"}, "/nowhere.jsonl: No such file");
        row({"emit", "a", "--file", "/"}, "Is a directory");
        row({"emit", "", "--file", "-"}, "name is empty", "{}\n{}\n");
        row({"emit", "a", "{}", "--file", "-"}, "excludes");
        row({"emit", "a", "--database", ""}, "value is empty");
        row({"replay", "17"}, "event id");
        row({"replay", "00000000-0000-0000-0000-000000000007"}, "000000000007");
        row({"resolve", "a:b", "--as", "discard", "--note", "n"}, "a:b");
        row({"resolve", "a:b", "--as", "sent", "--note", "n"}, "delivered,resend,discard");
        row({"apply", "-"}, "stdin:3:", "channels:\n  a:\n    kind: webhok\n");
        row({"apply", "/nowhere.yaml"}, "/nowhere.yaml");
        row({"status", "--database", "host=/nowhere password=hunter2"}, "cannot reach the database");
        row({"status", "--database", "postgresql://u:hunter2@[/"}, "malformed");
        row({"worker", "--listen", "0.0.0.0:0", "--open"}, "loopback only");
        row({"statuss"}, "did you mean \"status\"");
    }

    void badInputGetsOneMessageAndChangesNothing() {
        QFETCH(QStringList, arguments);
        QFETCH(QByteArray, input);
        QFETCH(QString, cause);
        const TestDatabase database;
        const ProgramResult result = runCtl(database, arguments, input);
        QVERIFY(result.status > 0);
        VERIFY_CONTAINS(result.errors, cause);
        QCOMPARE(result.errors.count('\n'), 1);
        QVERIFY(!result.errors.contains("hunter2"));
        QCOMPARE(result.output, "");
        QCOMPARE(database.count("events") + database.count("audit_log") + database.count("channels"), 0);
    }

    void onlyMigrateMigratesAnOutsideDatabase() {
        const Database database(TestServer::shared().cluster().url(TestServer::shared().createDatabase(false)));
        for (const QStringList& command : {QStringList{"emit", "a"}, {"status"}, {"worker", "--drain"}})
            VERIFY_CONTAINS(runCtl(database, command).errors, "signalboxctl migrate");
        VERIFY_CONTAINS(outputOf(runCtl(database, {"migrate"})), "created");
        VERIFY_CONTAINS(
            outputOf(runProgram(ctlPath, {"--database", QString::fromStdString(database.url()), "migrate"})),
            "up to date");
    }

    void helpHasExamples() {
        VERIFY_CONTAINS(outputOf(runProgram(ctlPath, {"--help"})), "Examples:\n  signalboxctl apply");
        VERIFY_CONTAINS(outputOf(runProgram(ctlPath, {"emit", "--help"})), "Examples:\n  signalboxctl emit");
        VERIFY_CONTAINS(outputOf(runProgram(ctlPath, {"--version"})), QRegularExpression(R"(^signalboxctl \d+\.\d+)"));
        QCOMPARE(runProgram(ctlPath, {}).status, 2);
    }

    void sigtermLetsASendFinish_data() {
        QTest::addColumn<QStringList>("mode");
        QTest::newRow("run") << QStringList();
        QTest::newRow("drain") << QStringList("--drain");
    }

    void sigtermLetsASendFinish() {
        QFETCH(QStringList, mode);
        const TestDatabase database;
        Receiver receiver;
        routeTo(database, receiver);
        receiver.answerAlways(Answer::stall());
        database.query("select signalbox.emit_event('paid')");
        Program worker(ctlPath, QStringList("worker") + mode, usingDatabase(database));
        QVERIFY(eventually([&] { return receiver.count() == 1; }));
        worker.sendSignal(SIGTERM);
        receiver.release();
        QCOMPARE(worker.finish().status, 0);
        QCOMPARE(database.text("select status from signalbox.effects"), "delivered");
    }

    void aListeningWorkerTakesItsTokenFromAFile() {
        const TestDatabase database;
        const QTemporaryDir folder;
        Program worker(
            ctlPath,
            {"worker", "--listen", "localhost:0", "--token-file", writtenFile(folder.filePath("t"), "s3cret\n")},
            usingDatabase(database));
        const int port = worker.awaitLog(R"(listening on http://127.0.0.1:(\d+)\n)").toInt();
        QCOMPARE(httpPost(port, "/v1/events/a", "{}").status, 401);
        QCOMPARE(httpPost(port, "/v1/events/a", "{}", {{"Authorization", "Bearer s3cret"}}).status, 200);
        QVERIFY(eventually([&] { return database.count("events where dispatched_at is not null") == 1; }));
        worker.sendSignal(SIGINT);
        const ProgramResult result = worker.finish();
        QCOMPARE(result.status, 0);
        QVERIFY(!result.errors.contains("s3cret"));
    }

    void anImportCountsAndNamesBadLines() {
        const TestDatabase database;
        const QStringList command{"emit", "a", "--file", "-", "--dedupe-field", "id"};
        const QByteArray lines = "{\"id\":1}\n{\"id\":\n{\"id\":2}\n{\"id\":1}\n";
        const ProgramResult first = runCtl(database, command, lines);
        QCOMPARE(first.output, "2 stored, 1 repeated, 1 refused\n");
        VERIFY_CONTAINS(first.errors, "standard input: line 2: invalid JSON");
        QCOMPARE(first.status, 1);
        QCOMPARE(runCtl(database, command, lines).output, "0 stored, 3 repeated, 1 refused\n");
    }

    void anImportHoldsLittleMemoryAndStopsOnASignal() {
        const TestDatabase database;
        ProgramOptions options = usingDatabase(database);
        options.environment["ASAN_OPTIONS"] = "quarantine_size_mb=1";
        Program import(ctlPath, {"emit", "a", "--file", "-"}, options);
        const auto peakAfter = [&](const QByteArray& lines, int events) {
            import.write(lines);
            eventually([&] { return database.count("events") == events; });
            const QByteArray status = fileContent(QString("/proc/%1/status").arg(import.id()));
            return status.mid(status.indexOf("VmHWM:") + 6, 9).trimmed().toInt() / 1024;
        };
        const QByteArray line = "{\"text\":\"" + QByteArray(2000, 'a') + "\"}\n";
        const int before = peakAfter(line.repeated(1000), 1000);
        const int after =
            peakAfter("{\"huge\":\"" + QByteArray(30 << 20, 'a') + "\"}\n" + line.repeated(10'000), 11'000);
        QVERIFY2(before > 0 && after - before < 15, qPrintable(QString("%1 MB, then %2 MB").arg(before).arg(after)));
        import.sendSignal(SIGINT);
        import.awaitLog("stopped after line 11001");
        QCOMPARE(import.finish().output, "11000 stored, 0 repeated, 1 refused\n");
    }
};

SIGNALBOX_TEST(CommandLineTest);
#include "command_line_test.moc"
