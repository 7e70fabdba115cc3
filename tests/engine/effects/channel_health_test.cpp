#include "signalbox/core/errors.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/engine_helpers.h"

#include <QTest>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class ChannelHealthTest : public QObject {
    Q_OBJECT

    /// Lets the clock run for `length`, and sends whatever comes due.
    static void live(const DeliveryRig& rig, Duration length, Duration step) {
        for (Duration passed{}; passed < length; passed += step) {
            rig.advanceClock(step);
            rig.deliver();
        }
    }

    static void answerEverything(Receiver& receiver, const Answer& answer) {
        receiver.answerAlways(answer);
        receiver.answerProbes(answer);
    }

private slots:
    void anOutageLeavesAHandfulAmbiguousAndTheRestPending() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerAlways(Answer::hangUp());
        rig.addWebhook("hook", receiver.url());
        rig.queueMany("hook", 200);
        rig.deliver();
        QCOMPARE(receiver.count(), 8);
        QCOMPARE(rig.channel("(paused, probe_at is null, ambiguous, pending)", "hook"), "(t,f,8,192)");
        VERIFY_CONTAINS(rig.channel("pause_reason", "hook"), "closed the connection");
        QCOMPARE(rig.count("events where name = 'signalbox.channel.paused' and payload ->> 'channel' = 'hook'"), 1);
        QCOMPARE(rig.count("events where name = 'signalbox.effect.ambiguous'"), 8);

        receiver.answerAlways({});
        rig.actions().resumeChannel("hook");
        rig.deliver();
        QCOMPARE(rig.channel("(paused, delivered, ambiguous)", "hook"), "(f,192,8)");
        QCOMPARE(receiver.count(), 200);
    }

    void aSuccessEndsTheRunOfFailures() {
        const DeliveryRig rig;
        Receiver receiver;
        for (const int status : {401, 200, 401, 200, 401})
            receiver.answerNext({status});
        rig.addWebhook("hook", receiver.url(), {{"pause_after", 2}, {"concurrency", 1}});
        rig.queueMany("hook", 6);
        rig.deliver();
        QCOMPARE(rig.channel("(paused, delivered, failed)", "hook"), "(f,3,3)");
    }

    void selfPauseCanBeOff() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerAlways({500});
        rig.addWebhook("hook", receiver.url(), {{"pause_after", 0}});
        rig.queueMany("hook", 50);
        rig.deliver();
        QCOMPARE(rig.channel("(paused, ambiguous)", "hook"), "(f,50)");
    }

    void whatWasNotSentIsProbedAndResumesByItself() {
        const DeliveryRig rig;
        const int port = unusedPort();
        rig.addWebhook("hook", "http://127.0.0.1:" + std::to_string(port));
        rig.advanceClock(0s);
        rig.queueMany("hook", 50);
        rig.deliver();
        QCOMPARE(rig.channel("(paused, probe_at is null, pending)", "hook"), "(t,f,50)");
        const int attempts = rig.count("attempts");
        rig.advanceClock(10s);
        rig.deliver();
        QCOMPARE(rig.count("attempts"), attempts);

        const Receiver receiver(nullptr, port);
        rig.advanceClock(10s);
        rig.deliver();
        QCOMPARE(rig.channel("(paused, delivered)", "hook"), "(f,50)");
        QCOMPARE(receiver.count(), 50);
        QCOMPARE(rig.count("events where name = 'signalbox.channel.paused'"), 1);
    }

    void refusalsOfSingleMessagesAreNoOutage_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("path");
        for (const int status : {400, 402, 409, 413, 415, 422})
            QTest::addRow("%d", status) << status << "/";
        for (const int status : {403, 404, 410})
            QTest::addRow("%d at the event's own URL", status) << status << "/orders/{{event.payload.n}}";
    }
    void refusalsOfSingleMessagesAreNoOutage() {
        QFETCH(int, status);
        QFETCH(QString, path);
        const DeliveryRig rig;
        Receiver receiver;
        for (int refused = 0; refused < 7; ++refused)
            receiver.answerNext({status});
        rig.addWebhook("hook", receiver.url(path.toStdString()), {{"concurrency", 1}});
        rig.queueMany("hook", 8);
        rig.deliver();
        QCOMPARE(rig.channel("(paused, failed, delivered)", "hook"), "(f,7,1)");
        QCOMPARE(rig.count("findings() where kind like 'channel%'"), 0);
    }

    void aGatewaysErrorCostsOnlyTheSendUnderWay_data() {
        QTest::addColumn<int>("status");
        for (const int status : {502, 503, 504, 521})
            QTest::addRow("%d", status) << status;
    }
    void aGatewaysErrorCostsOnlyTheSendUnderWay() {
        QFETCH(int, status);
        const DeliveryRig rig;
        Receiver receiver;
        answerEverything(receiver, {status});
        rig.addWebhook("hook", receiver.url("/teams/{{event.payload.n}}"),
                       {{"headers", Json{{"X-Team", "ops"}, {"X-Order", "{{event.payload.n}}"}}}, {"concurrency", 1}});
        rig.queueMany("hook", 10);
        live(rig, 20s, 10s);
        QCOMPARE(rig.channel("(paused, ambiguous, pending)", "hook"), "(t,1,9)");
        VERIFY_CONTAINS(rig.channel("pause_reason", "hook"), QString::number(status));
        const ReceivedRequest probe = receiver.probes().at(0);
        QCOMPARE(probe.target + probe.header("x-team") + probe.header("x-order") + probe.header("webhook-id") +
                     probe.body,
                 "/teams/ops");

        receiver.answerAlways({});
        receiver.answerProbes({405});
        live(rig, 10s, 10s);
        QCOMPARE(rig.channel("(paused, ambiguous, delivered)", "hook"), "(f,1,9)");
        QCOMPARE(receiver.count(), 10);

        // This receiver is now known to answer probes, so a long outage costs no more than a short one.
        answerEverything(receiver, {status});
        rig.queueMany("hook", 10);
        live(rig, 2h, 30min);
        QCOMPARE(rig.channel("ambiguous", "hook"), "2");
    }

    void anHourWithoutAHarmlessProbeCostsFewEffects() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerAlways({502});
        rig.addChannel("chat", {{"kind", "slack"}, {"url", receiver.url()}, {"rate_limit", "none"}});
        rig.advanceClock(0s);
        rig.queueMany("chat", 40);
        rig.deliver();
        QCOMPARE(rig.channel("(paused, ambiguous)", "chat"), "(t,5)");
        const auto untilNextProbe = [&] {
            return Duration(rig.number("select signalbox.milliseconds(probe_at - signalbox.now()) from "
                                       "signalbox.channel_status where probe_at is not null"));
        };
        for (Duration passed = untilNextProbe(); passed <= 1h; passed += untilNextProbe())
            live(rig, untilNextProbe(), untilNextProbe());
        QCOMPARE(rig.channel("ambiguous", "chat"), "11");

        receiver.answerAlways({});
        live(rig, 20min, 20min);
        QCOMPARE(rig.channel("(paused, ambiguous, delivered)", "chat"), "(f,11,29)");
        QVERIFY(receiver.probes().empty());
    }

    void aReceiverThatAnswersProbesButTakesNothingIsTriedLessAndLess_data() {
        QTest::addColumn<int>("status");
        QTest::newRow("its database is away") << 500;
        QTest::newRow("the token has expired") << 401;
    }
    void aReceiverThatAnswersProbesButTakesNothingIsTriedLessAndLess() {
        QFETCH(int, status);
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerAlways({status});
        rig.addWebhook("hook", receiver.url(), {{"concurrency", 1}});
        rig.advanceClock(0s);
        rig.queueMany("hook", 20);
        rig.deliver();
        live(rig, 60s, 10s);
        QCOMPARE(rig.channel("(paused, ambiguous + failed)", "hook"), "(t,7)");
        receiver.answerAlways({});
        live(rig, 70s, 70s);
        QCOMPARE(rig.channel("(paused, delivered)", "hook"), "(f,13)");
    }

    // A function behind a gateway may crash on every request that has no body.
    void aProbeThatAlwaysFailsHoldsItsChannelUpOnlyOnce() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerProbes({502});
        receiver.answerNext({502});
        rig.addWebhook("hook", receiver.url(), {{"concurrency", 1}});
        rig.queueMany("hook", 3);
        live(rig, 1s, 1s);
        QCOMPARE(rig.channel("(paused, delivered)", "hook"), "(t,0)");
        live(rig, 5min, 5min);
        QCOMPARE(rig.channel("(paused, delivered)", "hook"), "(f,2)");

        receiver.answerNext({502});
        rig.queueMany("hook", 3);
        rig.deliver();
        QCOMPARE(rig.channel("(paused, ambiguous, delivered)", "hook"), "(f,2,4)");
    }

    void aGoneDestinationAndAnOperatorsPauseWaitForAPerson() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerNext({410});
        rig.addWebhook("gone", receiver.url(), {{"concurrency", 1}});
        rig.queueMany("gone", 3);
        rig.deliver();
        answerEverything(receiver, {502});
        rig.addWebhook("held", receiver.url(), {{"concurrency", 1}});
        rig.queueMany("held", 3);
        rig.deliver();
        rig.actions().pauseChannel("held");

        answerEverything(receiver, {});
        live(rig, 24h, 12h);
        QCOMPARE(rig.count("channel_status where paused and probe_at is null and pending = 2"), 2);
    }

    void mendedSettingsAreTriedAtOnce() {
        const TestDatabase database;
        Receiver receiver;
        receiver.setScript([](const ReceivedRequest& request) { return Answer{request.target == "/new" ? 200 : 404}; });
        const auto sendTo = [&](const char* path) {
            applyText(database, "channels: {hook: {kind: webhook, concurrency: 1, url: '" + receiver.url(path) +
                                    "'}}\nroutes: {r: {event: e, to: [hook]}}");
            database.query("select signalbox.emit_event('e') from generate_series(1, 6)");
            Worker(database).drain();
        };
        database.advanceClock(0s);
        sendTo("/old");
        sendTo("/new");
        QCOMPARE(database.text("select (paused, failed, delivered) from signalbox.channel_status"), "(f,5,7)");
    }

    void failuresThatAWorkflowHandlesAreNoOutageAndNoProblem_data() {
        QTest::addColumn<int>("status");
        for (const int status : {402, 404, 401})
            QTest::addRow("%d", status) << status;
    }
    void failuresThatAWorkflowHandlesAreNoOutageAndNoProblem() {
        QFETCH(int, status);
        const TestDatabase database;
        Receiver receiver;
        applyText(database,
                  "channels: {billing: {kind: webhook, url: '" + receiver.url() +
                      "'}}\nworkflows: {w: {event: e, steps: [{id: c, call: billing, on_failure: continue}]}}");
        for (int order = 0; order < 7; ++order) {
            receiver.answerNext({order < 6 ? status : 200});
            Client(database).emit("e");
            Worker(database).drain();
        }
        QCOMPARE(database.text("select (paused, failed, delivered) from signalbox.channel_status"), "(f,6,1)");
        QCOMPARE(database.text("select signalbox.verdict()"), "ok");
    }

    void anOperatorsPauseOutlastsASuccess() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerNext(Answer::stall());
        rig.addWebhook("hook", receiver.url(), {{"concurrency", 1}, {"timeout", "1m"}});
        rig.queueMany("hook", 3);
        Sender sender(rig);
        QVERIFY(eventually([&] { return receiver.count() == 1; }));
        rig.actions().pauseChannel("hook", "migration");
        receiver.release();
        sender.waitUntilIdle();
        QCOMPARE(rig.channel("(paused_by, pause_reason, delivered, pending)", "hook"), "(ana,migration,1,2)");
        QCOMPARE(rig.count("audit_log where action = 'pause_channel' and actor = 'ana'"), 1);
        VERIFY_CONTAINS(errorOf<NotFound>([&] { rig.actions().pauseChannel("hok"); }), "\"hok\"");
    }

    void whatFollowsFromAnEngineEventRaisesNone() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerAlways(Answer::hangUp());
        rig.addWebhook("hook", receiver.url(), {{"pause_after", 1}});
        const std::string key = rig.actions().sendTestMessage("hook");
        rig.deliver();
        QCOMPARE(rig.status(key), "ambiguous");
        QCOMPARE(rig.channel("paused", "hook"), "t");
        QCOMPARE(rig.text("select string_agg(name, ',') from signalbox.events"), "signalbox.channel.test");
        VERIFY_CONTAINS(qt(receiver.requests().at(0).body), "A test message from Signalbox on hook, sent by ana.");
    }
};

SIGNALBOX_TEST(ChannelHealthTest);
#include "channel_health_test.moc"
