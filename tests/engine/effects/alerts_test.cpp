#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/open_work.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class AlertsTest : public QObject {
    Q_OBJECT

    struct Pager : RoutedRig {
        explicit Pager(const QString& more = {}, const QString& pager = {}) {
            receiver.setScript([this](const ReceivedRequest& request) {
                return Answer{request.target == "/pager" ? answer.load() : 200};
            });
            advanceClock(1s);
            define(definitions(more, pager));
        }
        static QString definitions(const QString& more, const QString& pager = {}) {
            return "channels: {pager: {kind: webhook, url: URL/pager, pause_after: 0, retry: [20m]" + pager +
                   "}, mail: {kind: webhook, url: URL/mail}}\n"
                   "routes:\n  page:\n    event: firing\n    to: [pager]\n    message: " +
                   (more.contains("digest") ? "'{{#events}}+{{payload.id}}{{/events}}'" : "'+{{event.payload.id}}'") +
                   "\n    fallback: {to: [mail], after: 5m}\n"
                   "    resolved_by: {event: resolved, key: '{{event.payload.id}}', message: "
                   "'-{{event.payload.id}}'}\n    " +
                   more;
        }
        EventId say(const char* name, const char* id = "a") const {
            return Client(*this).emitEvent(name, {{"id", id}}, {.dedupeKey = id}).id;
        }
        QString got(const std::string& channel) const {
            drain();
            if (const std::string wrong = openWorkMismatches(*this); !wrong.empty())
                return qt(wrong);
            QStringList messages;
            for (const ReceivedRequest& request : receiver.requests()) {
                if (request.target == '/' + channel)
                    messages << qt(Json::parse(request.body)["message"].text());
            }
            return messages.join(' ');
        }
        std::atomic<int> answer = 200;
    };

private slots:
    void anAlertThatFlapsIsNewEachTimeAndItsRepeatsAreNot() {
        const Pager pager("throttle: {period: 1h, by: '{{event.payload.id}}'}");
        for (const char* name :
             {"firing", "firing", "resolved", "resolved", "firing", "firing", "resolved", "firing"}) {
            pager.say(name);
            pager.drain();
        }
        QCOMPARE(pager.got("pager"), "+a -a +a -a +a");
        QCOMPARE(pager.count("dedupe_hits"), 3);
        QCOMPARE(pager.text("select concat_ws(' ', kind, subject, waits_for, count) from signalbox.open_work"),
                 "alert page event 1");
        QCOMPARE(pager.got("mail"), "");
    }

    void inABacklogWhatIsOverIsWithdrawnAndWhatIsOpenIsSent() {
        const Pager pager;
        const EventId first = pager.say("firing");
        for (const char* name : {"resolved", "firing", "resolved", "firing", "firing"})
            pager.say(name);
        pager.say("resolved", "unknown");
        QCOMPARE(pager.got("pager"), "+a");
        QCOMPARE(pager.statuses(), "discarded discarded delivered");
        VERIFY_CONTAINS(traceText(pager, EventFilter{.event = first}),
                        "the alert was resolved before it could be sent");
        VERIFY_CONTAINS(traceText(pager, EventFilter{.name = "resolved"}), "had no open alert with its key");
    }

    void theFallbackComesAtOnceOrAfterItsTime_data() {
        QTest::addColumn<int>("answer");
        QTest::addColumn<QString>("atOnce");
        QTest::addColumn<QString>("pagerGets");
        QTest::newRow("refused") << 400 << "+a"
                                 << "+a";
        QTest::newRow("busy") << 429 << ""
                              << "+a";
        QTest::newRow("unknown") << 500 << ""
                                 << "+a -a";
    }
    void theFallbackComesAtOnceOrAfterItsTime() {
        QFETCH(int, answer);
        Pager pager;
        pager.answer = answer;
        pager.say("firing");
        QTEST(pager.got("mail"), "atOnce");
        pager.pass(4min);
        QTEST(pager.got("mail"), "atOnce");
        pager.pass(2min);
        QCOMPARE(pager.got("mail"), "+a");
        VERIFY_CONTAINS(traceText(pager, EventFilter{.name = "firing"}),
                        "It is the fallback for the delivery to pager");
        pager.answer = 200;
        pager.say("resolved");
        pager.drain();
        pager.pass(1h);
        QCOMPARE(pager.got("mail"), "+a -a");
        QTEST(pager.got("pager"), "pagerGets");
    }

    void whatIsKnownOrResolvedInTimeHasNoFallback() {
        Pager pager;
        pager.answer = 500;
        pager.say("firing", "known");
        pager.drain();
        pager.query("select signalbox.resolve(effect_key, 'delivered', 'seen') from signalbox.list_ambiguous()");
        pager.say("firing", "over");
        pager.drain();
        VERIFY_CONTAINS(pager.refusalOf("channels: {pager: {kind: webhook, url: URL}}"),
                        "it is the fallback of deliveries");
        // It is dispatched only after the fallback's time.
        pager.say("resolved", "over");
        pager.pass(1h);
        QCOMPARE(pager.got("mail"), "");
    }

    void aResolutionWaitsForItsAlertAndTheNextAlertForIt_data() {
        QTest::addColumn<int>("answer");
        QTest::addColumn<QString>("statuses");
        QTest::newRow("it arrives") << 200 << "delivered delivered delivered";
        QTest::newRow("it does not") << 429 << "discarded discarded delivered";
    }
    void aResolutionWaitsForItsAlertAndTheNextAlertForIt() {
        QFETCH(int, answer);
        const Pager pager;
        pager.say("firing");
        drainWithoutSending(pager);
        const Result claim =
            pager.query("select c.* from signalbox.effects f, signalbox.claim_effect(f.effect_key, 'other', '1h') c");
        pager.say("resolved");
        pager.say("firing");
        QCOMPARE(pager.got("pager"), "");
        pager.query("select signalbox.settle_effects('other', jsonb_build_array(jsonb_build_object('id', min(id), "
                    "'token', $1::bigint,"
                    " 'outcome', $2::text, 'error', 'busy'))) from signalbox.effects",
                    claim[0]["token"].integer(), answer == 200 ? "delivered" : "not_sent");
        pager.query("delete from signalbox.fallbacks");
        pager.pass(1h);
        QTEST(pager.statuses(), "statuses");
        QCOMPARE(pager.got("pager"), answer == 200 ? "-a +a" : "+a");
    }

    void aResolutionPassesAMuteAndAnOpenAlertOutlastsIt() {
        const Pager pager;
        pager.say("firing", "before");
        pager.drain();
        pager.actions().mute("pager", {1h, "works"});
        pager.actions().mute("pager", {2h, "longer"});
        for (const auto& [name, id] :
             {std::pair("resolved", "before"), {"firing", "brief"}, {"firing", "lasting"}, {"resolved", "brief"}})
            pager.say(name, id);
        pager.happen("firing", "{\"id\": \"lasting\"}");
        pager.pass(90min);
        QCOMPARE(pager.got("pager"), "+before -before");
        VERIFY_CONTAINS(traceText(pager, EventFilter{.name = "firing"}), "still open when the mute ends");
        pager.actions().unmute("pager");
        QCOMPARE(pager.got("pager"), "+before -before +lasting");
        QCOMPARE(pager.got("mail"), "");
    }

    void aDigestLosesWhatIsResolvedAndFallsBackAsOne() {
        Pager pager("digest: {window: 10m}");
        pager.answer = 400;
        for (const char* id : {"a", "b", "c", "d"})
            pager.say("firing", id);
        pager.drain();
        pager.say("resolved", "a");
        pager.say("resolved", "c");
        pager.pass(9min);
        QCOMPARE(pager.got("mail"), "");
        pager.pass(2min);
        QCOMPARE(pager.got("pager"), "+b+d");
        pager.say("resolved", "d");
        QCOMPARE(pager.got("mail"), "+b+d -d");
    }

    void anOpenAlertOutlastsItsRouteAndItsRetention() {
        const Pager pager;
        pager.say("firing");
        pager.drain();
        pager.define("channels: {pager: {kind: webhook, url: URL/pager}}");
        pager.pass(30 * 24h);
        pager.say("resolved");
        QCOMPARE(pager.got("pager"), "+a -a");
    }

    void aMessageIsCutToFit() {
        const Pager pager("digest: {window: 1m}", ", max_message: 12");
        for (const char* id : {"one", "two", "three👩‍🚒", "four"})
            pager.say("firing", id);
        pager.pass(2min);
        QCOMPARE(pager.got("pager"), "+one+two+th…");
        QCOMPARE(pager.count("effects where reason like '%left out%'"), 2);
    }

    void whatCannotWorkIsRefused() {
        const Pager pager;
        const QString good = Pager::definitions({});
        VERIFY_CONTAINS(pager.refusalOf(QString(good).replace("to: [mail]", "to: [pager]")), "cannot be the fallback");
        VERIFY_CONTAINS(pager.refusalOf(QString(good).replace("event: resolved", "event: firing")),
                        "with a filter on each");
        VERIFY_CONTAINS(pager.refusalOf(QString(good).replace("key: '{{event.payload.id}}'", "key: id")),
                        "needs a placeholder");
    }
};

SIGNALBOX_TEST(AlertsTest);
#include "alerts_test.moc"
