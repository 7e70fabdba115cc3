#include "signalbox/core/errors.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/test_main.h"

#include <QTest>

#include <set>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class DeliveryServiceTest : public QObject {
    Q_OBJECT

private slots:
    void twoWorkersSendEachEffectOnce() {
        const DeliveryRig rig;
        Receiver receiver;
        rig.addWebhook("hook", receiver.url());
        rig.queueMany("hook", 1000);
        {
            const Sender first(rig), second(rig);
            QVERIFY(eventually([&] { return receiver.count() >= 1000; }));
        }
        std::set<std::string> ids;
        for (const ReceivedRequest& request : receiver.requests())
            ids.insert(request.header("webhook-id"));
        QCOMPARE(ids.size(), 1000U);
        QCOMPARE(receiver.count(), 1000);
        QCOMPARE(rig.withStatus("delivered"), 1000);
        QCOMPARE(rig.number("select sum(value) from signalbox.counters where metric like 'delivery_seconds.le.%'"),
                 1000);
    }

    void deliveryTimeFallsIntoItsBucket() {
        const DeliveryRig rig;
        rig.addChannel("inbox", {{"kind", "in_app"}});
        rig.advanceClock(0s);
        rig.queue("inbox");
        rig.advanceClock(5s);
        rig.deliver();
        QCOMPARE(rig.text("select string_agg(metric || '=' || value, ' ' order by metric) from signalbox.counters "
                          "where starts_with(metric, 'delivery_')"),
                 "delivery_ms_sum=5000 delivery_seconds.le.5=1");
    }

    void aStalledChannelHoldsUpNoOther() {
        const DeliveryRig rig;
        std::optional<Receiver> stalled(std::in_place);
        Receiver quick;
        stalled->answerAlways(Answer::stall());
        rig.addWebhook("stalled", stalled->url(), {{"timeout", "1h"}, {"concurrency", 20}});
        rig.addWebhook("quick", quick.url());
        rig.queueMany("stalled", 10'000);
        rig.queueMany("quick", 200);
        const Sender sender(rig);
        const auto hangUp = qScopeGuard([&] { stalled.reset(); });
        QVERIFY(eventually([&] { return rig.channel("delivered", "quick") == "200" && stalled->count() >= 20; }));
        QCOMPARE(stalled->count(), 20);
        QCOMPARE(rig.count("effects where status = 'pending' and sending_at is not null"), 20);
    }

    void leasesAreRenewedAndAStopFinishesTheSends() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerAlways(Answer::stall());
        rig.addWebhook("hook", receiver.url(), {{"timeout", "1m"}, {"lease", "3s"}, {"concurrency", 1}});
        const std::string key = rig.queue("hook");
        rig.queue("hook");
        auto sender = std::make_unique<Sender>(rig);
        QVERIFY(eventually([&] { return receiver.count() == 1; }));
        const std::jthread stopping([&] { sender.reset(); });
        QVERIFY(eventually([&] { return rig.effect("lease_until > sending_at + interval '4s'", key) == "t"; }));
        receiver.release();
        QVERIFY(eventually([&] { return rig.status(key) == "delivered"; }));
        QCOMPARE(rig.count("effects where status = 'pending' and attempts = 0"), 1);
    }

    void anOutcomeOutlastsADatabaseOutage() {
        TestServer server;
        const DeliveryRig rig(server);
        Receiver receiver;
        receiver.answerNext(Answer::stall());
        rig.addWebhook("hook", receiver.url(), {{"timeout", "1m"}, {"lease", "1s"}});
        const std::string key = rig.queue("hook");
        const Sender sender(rig);
        QVERIFY(eventually([&] { return receiver.count() == 1; }));
        server.cluster().stop("immediate");
        receiver.release();
        QVERIFY(eventually([&] { return sender.failedRounds() > 60; }));
        server.start();
        QVERIFY(eventually([&] { return rig.status(key) != "pending"; }));
        QCOMPARE(rig.status(key), "delivered");
        QCOMPARE(receiver.count(), 1);
    }

    void claimsThatAWorkerNeverHeardOfAreReleased() {
        const DeliveryRig rig;
        rig.addWebhook("hook", "http://127.0.0.1:1/");
        const auto claim = [&] {
            return rig.number("select token from signalbox.start_sends('w', (select generation from signalbox.catalog),"
                              " '[{\"id\": 1, \"in_flight\": 0}]', null), signalbox.send_contents(effect_ids)");
        };
        const std::string seen = rig.queue("hook");
        // Retries have taken its token past the sequence, and so past the next claim's.
        rig.query("update signalbox.open_effects set token = 100");
        const int token = claim();
        const std::string unseen = rig.queue("hook");
        claim();
        QCOMPARE(rig.number("select signalbox.release_unseen_claims('w', '{1}', array[$1::bigint])", token), 1);
        QCOMPARE(rig.effect("(owner, attempts, sending_at is null)", seen), "(w,1,f)");
        QCOMPARE(rig.effect("(owner, attempts, sending_at is null)", unseen), "(,0,t)");
    }

    void aWideChannelIsClaimedInHalves() {
        const DeliveryRig rig;
        rig.addWebhook("hook", "http://127.0.0.1:1/", {{"concurrency", 99}});
        rig.queueMany("hook", 200);
        const auto claimedBeside = [&](int inFlight) {
            return rig.number(
                "select coalesce(sum(cardinality(effect_ids)), 0) from signalbox.start_sends('w', (select generation "
                "from "
                "signalbox.catalog), jsonb_build_array(jsonb_build_object('id', 1, 'in_flight', $1::int)), null)",
                inFlight);
        };
        QCOMPARE(claimedBeside(0), 50);
        QCOMPARE(claimedBeside(50), 49);
        QCOMPARE(claimedBeside(99), 0);
    }

    void retriesFollowTheScheduleAndThenFail() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerAlways({429});
        rig.addWebhook("hook", receiver.url(), {{"retry", Json::array({"10m", "10h"})}});
        const std::string key = rig.queue("hook");
        for (const auto& [step, requests] : {std::pair{0min, 1}, {7min, 1}, {6min, 2}, {420min, 2}, {360min, 3}}) {
            rig.advanceClock(step);
            rig.deliver();
            QCOMPARE(receiver.count(), requests);
        }
        QCOMPARE(rig.status(key), "failed");
        QCOMPARE(receiver.requests()[2].header("webhook-id"), receiver.requests()[0].header("webhook-id"));
        QCOMPARE(rig.count("events where name = 'signalbox.effect.failed'"), 1);

        QCOMPARE(rig.actions().retryFailed({key}).changed, 1);
        rig.deliver();
        QCOMPARE(rig.effect("(status, attempts)", key), "(pending,4)");
    }

    void retryAfterHoldsTheEffectAndBrieflyTheChannel() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerNext({429, "", {{"Retry-After", "3600"}}});
        rig.addWebhook("hook", receiver.url());
        rig.advanceClock(0s);
        const std::string key = rig.queue("hook");
        rig.deliver();
        QCOMPARE(rig.effect("due_at - signalbox.now()", key), "01:00:00");
        QCOMPARE(rig.text("select next_send_at - signalbox.now() from signalbox.channel_states"), "00:01:00");
        rig.advanceClock(1h);
        rig.deliver();
        QCOMPARE(rig.outcomes(key), "not_sent,delivered");
    }

    void anIdempotentChannelRetriesWhatIsUnclear() {
        const DeliveryRig rig;
        Receiver receiver;
        rig.addWebhook("hook", receiver.url(), {{"idempotent", true}, {"retry", Json::array({"0ms"})}});
        receiver.answerNext(Answer::hangUp());
        const std::string recovered = rig.queue("hook");
        rig.deliver();
        QCOMPARE(rig.outcomes(recovered), "unclear,delivered");
        QCOMPARE(receiver.requests()[1].header("webhook-id"), receiver.requests()[0].header("webhook-id"));

        receiver.answerNext(Answer::hangUp());
        receiver.answerNext({429});
        const std::string exhausted = rig.queue("hook");
        rig.deliver();
        QCOMPARE(rig.status(exhausted), "ambiguous");
    }

    void aRejectedResendIsAmbiguousAgain() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.answerNext(Answer::hangUp());
        receiver.answerNext({400});
        rig.addWebhook("hook", receiver.url());
        const std::string key = rig.queue("hook");
        rig.deliver();
        rig.ledger().resolve(key, Resolution::Resend, "not in their log");
        rig.deliver();
        QCOMPARE(rig.outcomes(key), "unclear,rejected");
        QCOMPARE(rig.status(key), "ambiguous");
    }

    void theRateLimitHoldsAcrossWorkers() {
        const DeliveryRig rig;
        Receiver receiver;
        rig.addWebhook("hook", receiver.url(), {{"rate_limit", "2/m"}});
        rig.advanceClock(0s);
        rig.queueMany("hook", 10);
        rig.addChannel("inbox", {{"kind", "in_app"}});
        for (const auto& [step, requests] : {std::pair{0s, 1}, {29s, 1}, {1s, 2}, {600s, 3}}) {
            rig.advanceClock(step);
            // Once this is through, the workers have had their turn on the limited channel as well.
            const std::string marker = rig.queue("inbox");
            {
                const Sender first(rig), second(rig), third(rig);
                QVERIFY(eventually([&] { return rig.status(marker) == "delivered"; }));
            }
            QCOMPARE(receiver.count(), requests);
        }
    }

    void aChangedDefinitionCountsFromTheNextSend() {
        const DeliveryRig rig;
        Receiver receiver;
        rig.addWebhook("hook", receiver.url("/old"));
        Sender sender(rig);
        sender.waitUntilIdle();
        rig.addWebhook("hook", receiver.url("/new"));
        rig.queue("hook");
        sender.waitUntilIdle();
        QCOMPARE(receiver.requests().at(0).target, "/new");
    }

    void aMessageThatCannotBeWrittenFailsAlone() {
        const DeliveryRig rig;
        Receiver receiver;
        rig.addWebhook("hook", receiver.url(), {{"pause_after", 1}});
        const std::string key = rig.queue("hook", "{}", "{{event.payload.missing}}");
        rig.queue("hook");
        rig.deliver();
        QCOMPARE(rig.status(key), "failed");
        VERIFY_CONTAINS(rig.reason(key), "{{event.payload.missing}} has no value");
        VERIFY_CONTAINS(qt(rig.actions().preview(key).body), "has no value");
        QCOMPARE(receiver.count(), 1);
        QCOMPARE(rig.channel("paused", "hook"), "f");
    }
};

SIGNALBOX_TEST(DeliveryServiceTest);
#include "delivery_service_test.moc"
