#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/program.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class CallTest : public QObject {
    Q_OBJECT

    static QString calling(const QString& step = {}, const QString& channel = "url: URL") {
        return "channels: {svc: {kind: webhook, pause_after: 0, " + channel +
               "}}\n"
               "workflows:\n  w:\n    event: go\n    steps: [{id: ask, call: svc, data: '{{event.payload}}'" +
               step +
               "}]\n"
               "    result: ['{{steps.ask.status}}', '{{steps.ask.code}}', '{{steps.ask.reply}}']\n";
    }
    static QString outcome(const RoutedRig& rig) {
        rig.drain();
        return rig.text(
            "select coalesce(result::text, error, state) from signalbox.executions order by id desc limit 1");
    }
    static std::string keyOfCall(const RoutedRig& rig) {
        return rig.text("select effect_key from signalbox.effects").toStdString();
    }

private slots:
    void theStepSeesTheReplyOrWhyItCannotBeUsed() {
        RoutedRig rig;
        rig.define(calling());
        const std::map<std::string, std::string> json{{"Content-Type", "application/json"}};
        const std::vector<std::pair<Answer, QString>> cases{
            {{200, "{\"n\": 12345678901234567890.10}"}, "[\"delivered\", 200, {\"n\": 12345678901234567890.10}]"},
            {{201, "fine"}, "[\"delivered\", 201, \"fine\"]"},
            {{204}, "[\"delivered\", 204, null]"},
            {{200, '"' + std::string(200'000, 'x') + '"'}, QString(200'000, 'x')},
            {{200, std::string(300'000, 'x')}, "step ask: the call to svc failed: the reply is too large"},
            {{200, "{\"n\":", json}, "the reply cannot be read: invalid JSON"},
            {{200, "caf\xe9"}, "the reply cannot be read"},
            {{200, "[\"\\u0000\"]", json}, "NUL"},
            {{422, "no"}, "the call to svc failed: the receiver answered HTTP 422"}};
        for (const auto& [answer, seen] : cases) {
            rig.receiver.answerNext(answer);
            rig.happen("go");
            VERIFY_CONTAINS(outcome(rig), seen);
        }
        QCOMPARE(rig.receiver.count(), std::ssize(cases));
    }

    void aFailedCallGoesOnIfToldToOrIsMadeAgainByARetry() {
        RoutedRig rig;
        rig.define(calling());
        rig.receiver.answerNext({422, "{\"why\": \"no\"}"});
        rig.happen("go");
        VERIFY_CONTAINS(outcome(rig), "HTTP 422");
        rig.query("select signalbox.retry_executions(array(select id from signalbox.executions))");
        QCOMPARE(outcome(rig), "[\"delivered\", 200, \"ok\"]");
        QCOMPARE(rig.count("effects"), 1);

        rig.define(calling(", on_failure: continue"));
        rig.receiver.answerNext({422, "{\"why\": \"no\"}"});
        rig.happen("go");
        QCOMPARE(outcome(rig), "[\"failed\", 422, {\"why\": \"no\"}]");
    }

    void anAmbiguousCallWaitsForItsDecision_data() {
        QTest::addColumn<QString>("seen");
        QTest::newRow("delivered") << "[\"delivered\", null, null]";
        QTest::newRow("resend") << "[\"delivered\", 200, \"ok\"]";
        QTest::newRow("discard") << "step ask: the call to svc failed: it was discarded: by the log";
    }

    void anAmbiguousCallWaitsForItsDecision() {
        RoutedRig rig;
        rig.define(calling());
        rig.receiver.answerNext({500, "oops"});
        rig.happen("go");
        QCOMPARE(outcome(rig), "waiting");
        rig.query("select signalbox.restart_timers(true)");
        rig.advanceClock(24h * 60);
        QCOMPARE(outcome(rig), "waiting");
        VERIFY_CONTAINS(traceText(rig, ExecutionFilter{}), "Its call waits for a decision");
        rig.query("select signalbox.resolve($1, $2, 'by the log')", keyOfCall(rig), QTest::currentDataTag());
        QTEST(outcome(rig), "seen");
    }

    void callsHoldNoThread() {
        RoutedRig rig;
        rig.define(calling({}, "url: URL, concurrency: 20, timeout: 5m"));
        rig.receiver.answerAlways(Answer::stall());
        for (int call = 0; call < 20; ++call)
            rig.happen("go");
        Worker worker(rig, {.concurrency = 1});
        worker.start();
        QVERIFY(eventually([&] { return rig.receiver.count() == 20; }));
        rig.receiver.release();
        QVERIFY(eventually([&] { return rig.count("executions where state = 'completed'") == 20; }));
    }

    void aCancelTakesBackACallThatIsUnsent() {
        RoutedRig rig;
        rig.define(calling());
        rig.happen("go");
        drainWithoutSending(rig);
        rig.query("select signalbox.cancel_executions(array(select id from signalbox.executions))");
        VERIFY_CONTAINS(outcome(rig), "cancelled");
        QCOMPARE(rig.statuses(), "discarded");
        rig.query("select signalbox.retry_executions(array(select id from signalbox.executions))");
        QCOMPARE(outcome(rig), "[\"delivered\", 200, \"ok\"]");
    }

    void thePythonHandlerAnswersOnlyWhatIsSigned() {
        const QByteArray secret = "whsec_" + QByteArray("handler").toBase64();
        qputenv("RIGHT", secret);
        qputenv("WRONG", "whsec_" + QByteArray("other").toBase64());
        Program handler("/usr/bin/python3", {SIGNALBOX_SOURCE_DIR "/resources/examples/handler.py", "0"},
                        {{{"HANDLER_SECRET", secret}}});
        const QString url = "url: 'http://127.0.0.1:" + handler.awaitLog("port (\\d+)") + "/', secret: ";
        const RoutedRig rig;
        rig.define(calling({}, url + "['${env:WRONG}', '${env:RIGHT}']"));
        rig.happen("go", "{\"total\": 5000}");
        QCOMPARE(outcome(rig), "[\"delivered\", 200, {\"score\": 90}]");
        rig.happen("go");
        VERIFY_CONTAINS(outcome(rig), "HTTP 422");
        rig.define(calling({}, url + "'${env:WRONG}'"));
        rig.happen("go", "{\"total\": 5}");
        VERIFY_CONTAINS(outcome(rig), "HTTP 401");
    }
};

SIGNALBOX_TEST(CallTest);
#include "call_test.moc"
