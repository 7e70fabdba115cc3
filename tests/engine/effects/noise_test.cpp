#include "signalbox/replay/replay.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// Digests, throttles and mutes.
class NoiseTest : public QObject {
    Q_OBJECT

    static QString route(const QString& settings) {
        return "events:\n  e: {schema: {properties: {host: {type: string}}}, filterable: [host]}\n"
               "channels:\n  hook: {kind: webhook, url: URL, pause_after: 0, concurrency: 1}\n"
               "routes:\n  r: {event: [e, other], to: [hook], " +
               settings + "}\n";
    }
    static QString digest(const QString& more = "max: 500") {
        return route("message: '{{count}}:{{#events}}{{payload.n}}{{/events}}', digest: {window: 5m, by: "
                     "'{{event.payload.host}}', " +
                     more + '}');
    }
    static QString throttle() { return route("throttle: {period: 10m, by: '{{event.payload.host}}'}"); }

    static EventId add(const RoutedRig& rig, const std::string& host, int number = 0) {
        return rig.happen("e", Json{{"host", host}, {"n", number}}.dump());
    }
    static std::string keyOf(const EventId& event) { return EffectLedger::buildEffectKey(event, "hook"); }

private slots:
    void aDigestIsOneSendWhenItsWindowEnds() {
        RoutedRig rig;
        rig.define(digest());
        add(rig, "a", 1);
        rig.drain();
        rig.advanceClock(4min);
        const EventId member = add(rig, "a", 2);
        add(rig, "b", 3);
        rig.drain();
        QCOMPARE(rig.receiver.count(), 0);
        VERIFY_CONTAINS(traceText(rig, EventFilter{.event = member}), "It is in a digest for hook");
        QCOMPARE(rig.count("findings() where level = 'failing'"), 0);

        rig.advanceClock(2min);
        add(rig, "a", 4);
        rig.drain();
        QCOMPARE(rig.received("message") + ' ' + rig.received("data.1.n"), "2:12 2");
        QCOMPARE(rig.status(keyOf(member)), "delivered");
        QCOMPARE(rig.actions().preview(keyOf(member)).body, rig.receiver.requests()[0].body);
        QCOMPARE(replayEvents(rig, {member}).at(0).reason, "already delivered");

        rig.advanceClock(6min);
        rig.drain();
        QCOMPARE(rig.received("message"), "2:12 1:3 1:4");
    }

    void aFullDigestGoesAtOnce() {
        RoutedRig rig;
        rig.define(digest("max: 3"));
        add(rig, "a", 1);
        rig.drain();
        for (int number = 2; number <= 7; ++number)
            add(rig, "a", number);
        rig.drain();
        QCOMPARE(rig.received("message"), "3:123 3:456");

        for (int number = 1; number <= 2; ++number)
            rig.happen("e", Json{{"host", "large"}, {"n", number}, {"text", std::string(600'000, 'x')}}.dump());
        rig.drain();
        QCOMPARE(rig.received("message"), "3:123 3:456 1:1");
    }

    void membersShareTheFateOfTheirDigest() {
        RoutedRig rig;
        rig.define(digest("max: 3"));
        rig.receiver.answerNext({422});
        rig.receiver.answerNext({500});
        const std::vector events{add(rig, "a", 1), add(rig, "a", 2), add(rig, "a", 3)};
        rig.drain();
        QCOMPARE(rig.statuses(), "failed failed failed");
        replayEvents(rig, {events[2], events[1]});
        rig.drain();
        QCOMPARE(rig.statuses(), "ambiguous ambiguous ambiguous");
        QCOMPARE(rig.text("select string_agg(count::text, ' ') from signalbox.problems"), "3");
        replayEvents(rig, events);
        rig.drain();
        QCOMPARE(rig.receiver.count(), 2);

        QVERIFY(rig.actions()
                    .resolve({keyOf(events[1]), keyOf(events[2])}, Resolution::Resend, "not there")
                    .skipped.empty());
        rig.drain();
        QCOMPARE(rig.statuses() + ' ' + rig.received("message"), "delivered delivered delivered 3:123 3:123 3:123");
        QCOMPARE(rig.receiver.requests()[0].header("webhook-id"), rig.receiver.requests()[2].header("webhook-id"));
        QCOMPARE(rig.channel("delivered || ' ' || pending + failed + ambiguous", "hook"), "3 0");
    }

    void aDigestThatIsLostWithItsWorkerIsNotSentAgain() {
        RoutedRig rig;
        rig.define(digest("max: 2"));
        const std::string first = keyOf(add(rig, "a", 1));
        add(rig, "a", 2);
        drainWithoutSending(rig);
        rig.query(
            "select signalbox.mark_sending($1, 'dead', token) from signalbox.claim_effect($1::text, 'dead', '1s')",
            first);
        add(rig, "a", 3);
        rig.advanceClock(1min);
        rig.drain();
        QCOMPARE(rig.statuses(), "ambiguous ambiguous pending");
        QCOMPARE(rig.receiver.count(), 0);
    }

    void aDiscardedDigestTakesNoMore() {
        RoutedRig rig;
        rig.define(digest());
        add(rig, "a", 1);
        const EventId member = add(rig, "a", 2);
        rig.drain();
        rig.actions().discard({keyOf(member)}, "noise");
        add(rig, "a", 3);
        rig.drain();
        QCOMPARE(rig.statuses(), "discarded discarded pending");
    }

    void aThrottleSendsTheFirstOfEachKeyAndPeriod() {
        RoutedRig rig;
        rig.define(throttle());
        add(rig, "a", 1);
        const EventId held = add(rig, "a", 2);
        add(rig, "b", 3);
        rig.drain();
        rig.advanceClock(9min);
        add(rig, "a", 4);
        rig.happen("e", R"({"n": 5})");
        rig.happen("e", R"({"n": 6})");
        rig.drain();
        rig.advanceClock(2min);
        add(rig, "a", 7);
        rig.drain();
        QCOMPARE(rig.received("data.n"), "1 3 5 6 7");
        QCOMPARE(rig.withStatus("duplicate_suppressed"), 2);
        VERIFY_CONTAINS(traceText(rig, EventFilter{.event = held}),
                        "A throttle kept it from hook: the route r let one through for \"a\"");
        QCOMPARE(replayEvents(rig, {held}).at(0).reason, "a throttle held it back");

        rig.advanceClock(-24h);
        add(rig, "a", 8);
        rig.drain();
        QVERIFY(rig.received("data.n").endsWith("7 8"));
    }

    void aFirstEventThatFailsSilencesNoLaterOne() {
        RoutedRig rig;
        rig.define(throttle());
        rig.receiver.answerAlways({422});
        add(rig, "a", 1);
        rig.drain();
        rig.receiver.answerAlways({200});
        add(rig, "a", 2);
        add(rig, "a", 3);
        rig.drain();
        QCOMPARE(rig.statuses(), "failed delivered duplicate_suppressed");
    }

    void oneOddEventKeepsNoDigestFromArriving() {
        RoutedRig rig;
        rig.define(digest("max: 2"));
        add(rig, "a", 1);
        rig.happen("e", "{\"host\": \"a\"}");
        rig.drain();
        QCOMPARE(rig.statuses(), "delivered delivered");
        VERIFY_CONTAINS(rig.received("message"), QRegularExpression("cannot be filled in.*payload.n.*2 × e"));
    }

    void aDigestGoesWhereAllItsEventsWould() {
        const RoutedRig rig;
        const auto refusalBy = [&](const QString& by) {
            return rig.refusalOf("channels: {hook: {kind: webhook, url: 'URL/{{event.payload.team}}', headers: {K: "
                                 "'{{delivery.id}}'}}}\n"
                                 "routes: {r: {event: e, to: hook, digest: {window: 1m, by: '{{event.payload." +
                                 by + "}}'}}}");
        };
        VERIFY_CONTAINS(refusalBy("host"), "add {{event.payload.team}} to the digest's \"by\"");
        QCOMPARE(refusalBy("team"), "");
    }

    void aPlainRouteGoesBeforeOneThatHoldsBack() {
        RoutedRig rig;
        rig.define(throttle() + "  urgent: {event: e, to: [hook], filter: {host: [db]}}\n");
        add(rig, "db");
        add(rig, "db");
        rig.drain();
        QCOMPARE(rig.receiver.count(), 2);
    }

    void aMuteDiscardsWhatItCoversUntilItEnds() {
        RoutedRig rig;
        rig.define(route("message: m") + "workflows:\n  w: {event: w, steps: [{id: s, deliver: hook}]}\n");
        add(rig, "before");
        drainWithoutSending(rig);
        rig.actions().mute("hook", {2h, "planned work", "e", Json::parse(R"({"host": ["a"]})")});
        const EventId muted = add(rig, "a");
        add(rig, "b");
        rig.happen("other", R"({"host": "a"})");
        rig.drain();
        QCOMPARE(rig.statuses(), "delivered discarded delivered delivered");
        VERIFY_CONTAINS(traceText(rig, EventFilter{.event = muted}), "the channel is muted by ana until");
        VERIFY_CONTAINS(rig.reason(keyOf(muted)), "planned work");

        const std::int64_t all = rig.actions().mute("hook", {1h, "everything"});
        rig.happen("w");
        rig.drain();
        QCOMPARE(rig.actions().unmute("hook", "done", all), 1);
        rig.advanceClock(3h);
        add(rig, "a");
        rig.actions().reopen({keyOf(muted)}, "it mattered");
        rig.drain();
        QCOMPARE(rig.statuses(), "delivered delivered delivered delivered discarded delivered");
        QCOMPARE(rig.count("audit_log where action like '%mute_channel'"), 3);
        QCOMPARE(rig.count("mutes"), 0);
    }

    void mistakesAreRefused() {
        RoutedRig rig;
        VERIFY_CONTAINS(rig.refusalOf(digest("max: 0")), "from 1 to 10000");
        VERIFY_CONTAINS(rig.refusalOf(route("digest: {window: 1m}, throttle: {period: 1m}")), "not both");
        VERIFY_CONTAINS(rig.refusalOf(route("throttle: {period: 1m, by: host}")), "needs a placeholder");
        VERIFY_CONTAINS(rig.refusalOf(route("message: '{{count}}'")), "\"count\"");
        VERIFY_CONTAINS(rig.refusalOf(digest().replace("concurrency: 1", "order_by: '{{data.n}}'")), "order_by");
        rig.define(digest());
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { rig.actions().mute("hook", {1h, ""}); }), "note");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] {
                            rig.actions().mute("hook", {1h, "x", "e", {{"hots", "a"}}});
                        }),
                        "allowed: host");
    }
};

SIGNALBOX_TEST(NoiseTest);
#include "noise_test.moc"
