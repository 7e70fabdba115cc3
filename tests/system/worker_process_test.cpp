#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/shell.h"

#include <csignal>

using namespace signalbox;
using namespace signalbox::test;

class WorkerProcessTest : public QObject {
    Q_OBJECT

private slots:
    void workInFlightIsBoundedByBytes_data() {
        QTest::addColumn<QString>("item");
        QTest::newRow("numbers") << "0";
        QTest::newRow("lists") << "[0]";
        QTest::newRow("objects") << R"({"":0})";
    }
    void workInFlightIsBoundedByBytes() {
        QFETCH(QString, item);
        const TestDatabase database;
        Receiver receiver;
        receiver.setRecording(false);
        receiver.answerAlways({.delay = Duration(200)});
        applyText(database,
                  "channels: {hook: {kind: webhook, concurrency: 500, url: '" + receiver.url() +
                      "'}}\nroutes: {r: {event: e, to: [hook], message: '{{event.name}}'}}\n"
                      "workflows: {w: {event: e, steps: [{id: s, emit: copy, payload: '{{event.payload}}'}]}}");
        database.query("select signalbox.emit_event('e', payload) from generate_series(1, 12),"
                       " (select ('{\"list\":[' || repeat($1 || ',', 1000000 / (length($1) + 1)) || '0]}')::jsonb as "
                       "payload) large",
                       item.toStdString());
        Program worker(ctlPath, {"worker"}, usingDatabase(database));
        QVERIFY(eventually([&] {
            return database.count("effects where status = 'delivered'") +
                       database.count("execution_outcomes where state = 'completed'") ==
                   24;
        }));
        const QString status = fileContent(QString("/proc/%1/status").arg(worker.id()));
        const int peak = QRegularExpression(R"(VmHWM:\s*(\d+))").match(status).captured(1).toInt() / 1000;
        qInfo() << "peak in MB:" << peak;
#ifndef __SANITIZE_ADDRESS__
        QVERIFY(peak > 0 && peak < 250);
#endif
    }

    void channelsTakeTurnsWhenThereAreFewFileDescriptors() {
        constexpr int channels = 300;
        const TestDatabase database;
        Receiver receiver;
        receiver.setRecording(false);
        receiver.answerAlways({.delay = Duration(100)});
        std::string yaml = "channels:\n";
        std::string routes = "routes:\n";
        for (int channel = 0; channel < channels; ++channel) {
            const std::string name = 'c' + std::to_string(channel);
            yaml += "  " + name + ": {kind: webhook, url: '" + receiver.url() + "'}\n";
            routes += "  " + name + ": {event: e, to: [" + name + "]}\n";
        }
        applyText(database, yaml + routes);
        database.query("select signalbox.emit_event('e') from generate_series(1, 8)");
        shellOutput("ulimit -n 1024; signalboxctl worker --drain", usingDatabase(database));
        QCOMPARE(database.count("attempts where outcome <> 'delivered'"), 0);
        QCOMPARE(database.count("effects where status = 'delivered'"), 8 * channels);
        // Every channel had had a turn before the last tenth began.
        QCOMPARE(database.number("select count(distinct channel) from (select channel from signalbox.effects"
                                 " order by sending_at limit $1) early",
                                 7 * channels),
                 channels);
    }

    void theLevelOfTheLogIsReadInAnyCaseOrRefused() {
        const TestDatabase database;
        const auto runAt = [&](const char* level) {
            ProgramOptions options = usingDatabase(database);
            options.environment["SIGNALBOX_LOG"] = level;
            return runProgram(ctlPath, {"worker", "--drain"}, options);
        };
        for (const char* level : {"INFO", "Debug", ""})
            VERIFY_CONTAINS(runAt(level).errors, "started");
        QCOMPARE(runAt("WARNING").errors, "");
        QCOMPARE(runAt("verbose").status, 1);
        VERIFY_CONTAINS(runAt("verbose").errors, "SIGNALBOX_LOG");
    }

    void theLogSumsUpWhatRepeats() {
        const TestDatabase database;
        Receiver receiver;
        receiver.answerAlways({401, "who are you"});
        applyText(database, "channels: {hook: {kind: webhook, pause_after: 71, concurrency: 1, url: '" +
                                receiver.url() + "'}}\nroutes: {r: {event: e, to: [hook]}}");
        database.query("select signalbox.emit_event('e') from generate_series(1, 100)");
        const QString log = runCtl(database, {"worker", "--drain"}).errors;
        VERIFY_CONTAINS(log, "warning an attempt on hook ended as rejected: ");
        VERIFY_CONTAINS(log, "warning the channel hook has paused itself: 71 attempts in a row");
        VERIFY_CONTAINS(log, "warning 70 more like this");
        QCOMPARE(log.count("warning"), 3);
    }

    void theLogAndStatusNameWhoHoldsUpDispatch() {
        const TestDatabase database;
        Connection psql(database.url());
        const QString process =
            "process " + QString::fromStdString(psql.query("select pg_backend_pid()").value().text());
        psql.script("begin; select signalbox.lock_to_define('operators'), signalbox.lock_to_define('dispatch')");
        Client(database).emit("e", {});
        Program worker(ctlPath, {"worker"}, usingDatabase(database));
        worker.awaitLog("dispatch waits for its lock; open transactions: " + process);
        VERIFY_CONTAINS(outputOf(runCtl(database, {"status"})), "failing   dispatch waits for " + process);
        worker.sendSignal(SIGTERM);
        QCOMPARE(worker.finish().status, 0);
    }

    void sigtermEndsAWorkerWhoseServerIsFrozen() {
        const TestDatabase database;
        Program worker(ctlPath,
                       {"worker", "--database", QString::fromStdString(database.url()) + "&application_name=frozen"});
        QVERIFY(eventually([&] { return database.count("workers") == 1; }));
        const Result backends = database.query("select pid from pg_stat_activity where application_name = 'frozen'");
        const auto signalBackends = [&](int signal) {
            for (const Row backend : backends)
                kill(static_cast<pid_t>(backend[0].integer()), signal);
        };
        signalBackends(SIGSTOP);
        const auto thaw = qScopeGuard([&] { signalBackends(SIGCONT); });
        worker.sendSignal(SIGTERM);
        QCOMPARE(worker.finish().status, 0);
    }
};

SIGNALBOX_TEST(WorkerProcessTest);
#include "worker_process_test.moc"
