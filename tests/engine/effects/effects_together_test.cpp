#include "signalbox/maintenance/maintenance.h"
#include "signalbox/oversight/actions/effect_actions.h"
#include "signalbox/oversight/reconciling/reconciliation.h"
#include "signalbox/replay/replay.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/program.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// Where digests, throttles, mutes, order and expiry meet each other, a backlog, an apply and an operator.
class EffectsTogetherTest : public QObject {
    Q_OBJECT

    static QString hook(const QString& settings, const QString& routes) {
        return "channels: {hook: {kind: webhook, pause_after: 0, concurrency: 1, " + settings + "}}\nroutes: {" +
               routes + "}\n";
    }
    static QString digestOf(const QString& digest) { return "r: {event: e, to: hook, digest: {" + digest + "}}"; }
    static QString byTeam(const QString& by) {
        return hook("url: 'URL/{{event.payload.team}}'", digestOf("window: 5m, by: '" + by + "'"));
    }
    /// Such as "/red:1,3 /blue:2", sorted.
    static QString digestsAt(const Receiver& receiver) {
        QStringList all;
        for (const ReceivedRequest& request : receiver.requests()) {
            QStringList numbers;
            const Json body = Json::parse(request.body);
            for (const Json& payload : body["data"].items())
                numbers.append(qt(payload["n"].text()));
            all.append(qt(request.target) + ':' + numbers.join(','));
        }
        all.sort();
        return all.join(' ');
    }
    static std::string add(const RoutedRig& rig, int number, const char* team = "red", const char* name = "e") {
        return EffectLedger::buildEffectKey(rig.happen(name, Json{{"team", team}, {"n", number}}.dump()), "hook");
    }

private slots:
    void anAbsentPartOfAKeyErasesNoOther() {
        const RoutedRig rig;
        rig.define(byTeam("{{event.payload.team}}/{{event.payload.cluster}}"));
        add(rig, 1);
        add(rig, 2, "blue");
        add(rig, 3);
        rig.advanceClock(6min);
        rig.drain();
        rig.advanceClock(6min);
        rig.drain();
        QCOMPARE(digestsAt(rig.receiver), "/blue:2 /red:1,3");
    }

    void thePartsOfAKeyDoNotRunTogether() {
        const RoutedRig rig;
        rig.define(hook("url: URL", "r: {event: e, to: hook, throttle: {period: 1h, by: "
                                    "'{{event.payload.team}}{{event.payload.n}}'}}"));
        add(rig, 11, "a");
        add(rig, 1, "a1");
        rig.drain();
        QCOMPARE(rig.received("data.n"), "11 1");
    }

    void aDigestIsSplitWhenAnApplyGivesItsEventsOtherDestinations_data() {
        QTest::addColumn<int>("firstAnswer");
        QTest::addColumn<QString>("requests");
        QTest::newRow("gathering") << 0 << "/blue:2 /red:1,3";
        QTest::newRow("between attempts") << 429 << "/:1,2,3 /blue:2 /red:1,3";
        QTest::newRow("may have arrived") << 500 << "/:1,2,3";
    }
    void aDigestIsSplitWhenAnApplyGivesItsEventsOtherDestinations() {
        QFETCH(int, firstAnswer);
        RoutedRig rig;
        rig.define(hook("url: URL/, idempotent: true, retry: [5m]", digestOf("window: 5m")));
        add(rig, 1);
        add(rig, 2, "blue");
        add(rig, 3);
        rig.drain();
        if (firstAnswer != 0) {
            rig.receiver.answerNext({firstAnswer});
            rig.advanceClock(6min);
            rig.drain();
        }
        rig.define(byTeam("{{event.payload.team}}").replace("pause_after", "idempotent: true, pause_after"));
        rig.advanceClock(7min);
        rig.drain();
        QTEST(digestsAt(rig.receiver), "requests");
        QCOMPARE(rig.withStatus(firstAnswer == 500 ? "ambiguous" : "delivered"), 3);
    }

    void aShorterWindowHoldsForTheDigestThatIsOpen() {
        const RoutedRig rig;
        rig.define(hook("url: URL/", digestOf("window: 30d")));
        add(rig, 1);
        rig.drain();
        rig.advanceClock(1h);
        rig.define(hook("url: URL/", digestOf("window: 5m")));
        add(rig, 2);
        rig.drain();
        rig.advanceClock(6min);
        rig.drain();
        QCOMPARE(digestsAt(rig.receiver), "/:1 /:2");
    }

    void aBacklogMakesTheSameDigests() {
        const RoutedRig rig;
        rig.define(hook("url: URL/", digestOf("window: 5m")));
        add(rig, 1);
        rig.query("select signalbox.emit_event('other') from generate_series(1, 5000)");
        add(rig, 2);
        rig.advanceClock(1h);
        add(rig, 3);
        rig.advanceClock(1h);
        rig.drain();
        QCOMPARE(digestsAt(rig.receiver), "/:1,2 /:3");
    }

    void aDigestStaysWholeForAsLongAsAnyOfItsEvents() {
        const RoutedRig rig;
        rig.define("events: {e: {retention: 30d}, brief: {retention: 1d}}\n" +
                   hook("url: URL/, expires: 1m", "r: {event: [e, brief], to: hook, digest: {window: 5m}}"));
        const std::string first = add(rig, 1);
        add(rig, 2, "red", "brief");
        add(rig, 3, "red", "brief");
        drainWithoutSending(rig);
        rig.advanceClock(1h);
        rig.drain();
        QCOMPARE(rig.statuses(), "discarded discarded discarded");
        rig.advanceClock(72h);
        runMaintenance(rig);
        rig.actions().reopen({first}, "it mattered");
        rig.drain();
        QCOMPARE(digestsAt(rig.receiver), "/:1,2,3");
        rig.advanceClock(31 * 24h);
        runMaintenance(rig);
        QCOMPARE(rig.count("effects"), 0);
    }

    void theTraceNamesWhatADigestsMessageHadNoRoomFor() {
        const RoutedRig rig;
        qputenv("CHAT_URL", rig.receiver.url().c_str());
        rig.define("channels: {hook: {kind: slack, url: '${env:CHAT_URL}'}}\nroutes: {r: {event: e, to: hook, digest: "
                   "{window: 5m}, message: '{{#events}}the alert of number {{payload.n}}. {{/events}}'}}");
        rig.query("select signalbox.emit_event('e', jsonb_build_object('n', n)) from generate_series(101, 600) n");
        rig.drain();
        // Each has 25 characters.
        QCOMPARE(rig.received("text").count('.'), 160);
        QCOMPARE(rig.count("effects where reason like '%left out%room for 160 of the 500 events'"), 340);
        VERIFY_CONTAINS(traceText(rig, EffectFilter{}), "left out of its digest's message");
    }

    void aLogWithSomeEventsOfADigestDecidesNothing() {
        RoutedRig rig;
        rig.define(hook("url: URL/", digestOf("window: 5m, max: 3")));
        const Timestamp start = rig.query("select signalbox.now()").value().timestamp();
        rig.receiver.answerNext({500});
        for (int number = 1; number <= 6; ++number)
            rig.happen("e", Json{{"inv", "inv-" + std::to_string(number)}}.dump());
        rig.drain();
        const QTemporaryDir folder;
        const QString log = writtenFile(folder.filePath("log"), "took inv-2\ntook inv-3\ntook inv-4\n");
        LibpqReader reader(rig);
        Progress progress;
        const Reconciliation plan(
            LogSearch::run(reader, {.channel = "hook", .logs = {{log.toStdString()}}, .by = "inv"}, progress),
            LogPeriod{start - 1h, start + 1h}, Resolution::Resend);
        QCOMPARE(plan.groups().at(LogGroup::Undecided).size(), 1);
        QCOMPARE(plan.size(), 0);
    }

    void aThrottleThatHoldsAnEventBackLeavesItToTheNextRoute() {
        const RoutedRig rig;
        rig.define("events: {e: {schema: {properties: {team: {type: string}}}, filterable: [team]}}\n" +
                   hook("url: URL",
                        "a: {event: e, to: hook, message: a, throttle: {period: 1h}}, b: {event: e, to: hook,"
                        " message: b, filter: {team: [critical]}, throttle: {period: 1m}}"));
        add(rig, 1, "warning");
        const std::string sent = add(rig, 2, "critical");
        add(rig, 3, "critical");
        rig.drain();
        QCOMPARE(rig.received("message") + ' ' + rig.received("data.n"), "a b 1 2");
        QCOMPARE(rig.status(sent), "delivered");
        QCOMPARE(rig.count("effects where settled_by = 'throttle'"), 3);
    }

    void aThrottleAndAMuteGoByTheTimesOfTheEmits() {
        const RoutedRig rig;
        rig.define(hook("url: URL", "r: {event: e, to: hook, throttle: {period: 10m}}"));
        for (int number = 1; number <= 5; ++number) {
            add(rig, number);
            if (number == 2)
                rig.actions().mute("hook", {24h, "planned work"});
            if (number == 3)
                rig.actions().unmute("hook", "done");
            rig.advanceClock(number == 4 ? 1min : 60min);
        }
        rig.drain();
        QCOMPARE(rig.statuses(), "delivered delivered discarded delivered duplicate_suppressed");
    }

    void aBulkActionBeginsWithTheOldest() {
        const RoutedRig rig;
        rig.define(
            hook("url: URL, order_by: '{{event.payload.key}}'", "r: {event: e, to: hook}").replace(": 1", ": 64"));
        rig.query("select signalbox.emit_event('e', jsonb_build_object('key', key, 'step', step))"
                  " from (select * from generate_series(1, 3) step, generate_series(1, 250) key order by 1, 2) s");
        rig.drain();
        LibpqReader reader(rig);
        Progress progress;
        // A worker that keeps up with each batch.
        const auto step = [&](const Operator& actor, const Targets::Batch& keys, const std::string& note) {
            BulkResult result = actor.deliveries().redeliver(keys, note);
            rig.drain();
            return result;
        };
        redeliverAction()
            .action.inBatches("{}", step)
            .run({rig, "ana"}, redeliverAction().collect(reader, {}, progress).value(), "again", progress);
        std::map<std::string, std::string> steps;
        for (const ReceivedRequest& request : rig.receiver.requests()) {
            const Json body = Json::parse(request.body);
            steps[body["data"]["key"].text()] += body["data"]["step"].text();
        }
        QCOMPARE(std::ranges::count_if(steps, [](const auto& key) { return key.second == "123123"; }), 250);
    }

    void anOrderByThatIsAddedHoldsForTheBacklog() {
        RoutedRig rig;
        rig.define(hook("url: URL", "r: {event: e, to: hook}"));
        add(rig, 1);
        add(rig, 2);
        drainWithoutSending(rig);
        rig.define(hook("url: URL, order_by: '{{event.payload.team}}'", "r: {event: e, to: hook}"));
        add(rig, 3);
        rig.receiver.answerNext({400});
        rig.drain();
        QCOMPARE(rig.statuses(), "failed pending pending");
    }

    void aReplayDoesNotRepeatARedeliveryThatWasRefused() {
        RoutedRig rig;
        rig.define(hook("url: URL", "r: {event: e, to: hook}"));
        const EventId event = rig.happen("e");
        rig.drain();
        rig.receiver.answerNext({409});
        rig.actions().redeliver({EffectLedger::buildEffectKey(event, "hook")}, "to be sure");
        rig.drain();
        QCOMPARE(replayEvents(rig, {event}).at(0).reason, "already delivered: only its redelivery failed");
        rig.drain();
        QCOMPARE(rig.receiver.count(), 2);
    }

    void whatHasExpiredIsNotSentAgainOnEvidence() {
        RoutedRig rig;
        rig.define(hook("url: URL/in, expires: 2m, verify: {url: 'URL/ask/{{delivery.id}}', after: 5m, absent: resend}",
                        "r: {event: e, to: hook}"));
        add(rig, 1);
        rig.drain();
        const std::string known = rig.receiver.requests().at(0).header("webhook-id");
        rig.receiver.setScript([&](const ReceivedRequest& request) {
            return Answer{request.method == "POST" ? 500 : request.target.ends_with(known) ? 200 : 404};
        });
        const std::string key = add(rig, 2);
        rig.drain();
        rig.advanceClock(6min);
        Worker worker(rig);
        worker.start();
        QVERIFY(eventually([&] { return rig.effect("(status, attempts)", key) != "(ambiguous,1)"; }));
        QVERIFY(eventually([&] { return rig.status(key) != "pending"; }));
        QCOMPARE(rig.effect("(status, attempts, settled_by)", key), "(discarded,1,expires)");
    }
};

SIGNALBOX_TEST(EffectsTogetherTest);
#include "effects_together_test.moc"
