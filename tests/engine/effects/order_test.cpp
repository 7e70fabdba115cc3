#include "signalbox/maintenance/maintenance.h"
#include "signalbox/oversight/queries/problems.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/test_main.h"

#include <random>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// `order_by` and `expires`.
class OrderTest : public QObject {
    Q_OBJECT

    static QString hook(const QString& settings) {
        return "channels:\n  hook: {kind: webhook, url: URL, pause_after: 0, " + settings +
               "}\nroutes:\n  all: {event: e, to: [hook]}\n";
    }
    static QString ordered(const QString& more = "retry: [1h]") {
        return hook("order_by: '{{event.payload.key}}', " + more);
    }

    static std::string add(const RoutedRig& rig, const std::string& key, int number) {
        return EffectLedger::buildEffectKey(rig.happen("e", Json{{"key", key}, {"n", number}}.dump()), "hook");
    }

private slots:
    void eachKeyGoesInOrderAcrossWorkersAndRetries() {
        RoutedRig rig;
        rig.define(ordered("retry: [1ms, 1ms, 1ms, 1ms, 1ms, 1ms, 1ms, 1ms, 1ms, 1ms]"));
        std::map<std::string, std::vector<std::int64_t>> accepted;
        std::mt19937 random(7);
        rig.receiver.setScript([&](const ReceivedRequest& request) {
            if (random() % 5 == 0)
                return Answer{429};
            const Json data = Json::parse(request.body)["data"];
            accepted[data["key"].text()].push_back(data["n"].asInt());
            return Answer{.delay = Duration(random() % 4)};
        });
        {
            Worker one(rig), other(rig);
            one.start();
            other.start();
            for (int number = 0; number < 200; ++number)
                add(rig, std::to_string(number % 5), number);
            QVERIFY(eventually([&] { return rig.withStatus("delivered") == 200; }));
        }
        QCOMPARE(accepted.size(), 5U);
        for (const auto& [key, numbers] : accepted)
            QVERIFY(numbers.size() == 40 && std::ranges::is_sorted(numbers));
        QCOMPARE(rig.number(
                     "select count(*) from signalbox.attempts a join signalbox.effects f using (effect_key), "
                     "signalbox.effects before"
                     " where before.order_key = f.order_key and before.id < f.id and a.started_at < before.settled_at"),
                 0);
    }

    void oneThatIsOpenHoldsItsKeyAndNoOther_data() {
        QTest::addColumn<int>("code");
        QTest::newRow("pending") << 429;
        QTest::newRow("ambiguous") << 500;
        QTest::newRow("failed") << 422;
    }

    void oneThatIsOpenHoldsItsKeyAndNoOther() {
        QFETCH(int, code);
        const QString status = QTest::currentDataTag();
        RoutedRig rig;
        rig.define(ordered());
        rig.receiver.answerNext({code});
        const std::string head = add(rig, "a", 1);
        rig.drain();
        const std::string second = add(rig, "a", 2);
        add(rig, "a", 3);
        add(rig, "b", 4);
        rig.happen("e", R"({"n": 5})");
        rig.drain();
        QCOMPARE(rig.statuses(), status + " pending pending delivered delivered");
        VERIFY_CONTAINS(traceText(rig, EffectFilter{.key = second}),
                        "an earlier delivery with the key \"a\" is " + status);
        VERIFY_CONTAINS(traceText(rig, EffectFilter{.key = head}), "2 later deliveries wait behind it");
        if (status != "pending") {
            VERIFY_CONTAINS(traceText(rig, ProblemFilter{}), "2 later deliveries wait behind them");
            rig.advanceClock(24h * 60);
            runMaintenance(rig);
            rig.drain();
            QCOMPARE(rig.status(head) + ' ' + rig.status(second), status + " pending");
            QCOMPARE(rig.count("findings() where level = 'failing'"), 0);
        }

        rig.actions().discard({head}, "no longer matters");
        rig.drain();
        QVERIFY(rig.received("data.n").endsWith("2 3"));
    }

    void aRedeliveryWaitsForTheOneThatIsOpen() {
        RoutedRig rig;
        rig.define(ordered());
        const std::string first = add(rig, "a", 1);
        rig.drain();
        rig.receiver.answerNext({422});
        const std::string second = add(rig, "a", 2);
        rig.drain();
        rig.actions().redeliver({first}, "they lost it");
        rig.drain();
        QCOMPARE(rig.received("data.n"), "1 2");
        rig.actions().retryFailed({second});
        rig.drain();
        QCOMPARE(rig.received("data.n"), "1 2 1 2");
    }

    void aDiscardThatRollsBackLosesNoTurn() {
        RoutedRig rig;
        rig.define(ordered());
        const std::string first = add(rig, "a", 1);
        add(rig, "b", 2);
        drainWithoutSending(rig);
        Worker worker(rig);
        {
            const auto connection = rig.connection();
            const Transaction open(*connection);
            connection->query("select signalbox.discard_effects(array[$1], 'maybe')", first);
            worker.start();
            QVERIFY(eventually([&] { return rig.withStatus("delivered") == 1; }));
        }
        QVERIFY(eventually([&] { return rig.withStatus("delivered") == 2; }));
    }

    void stepsTakeTheirTurnAndRemovingTheSettingLetsAllGo() {
        RoutedRig rig;
        const QString workflow = "workflows:\n  w: {event: w, steps: [{id: s, deliver: hook}]}\n";
        rig.define(ordered() + workflow);
        rig.receiver.answerNext({500});
        add(rig, "a", 1);
        rig.drain();
        rig.happen("w", R"({"key": "a"})");
        rig.drain();
        QCOMPARE(rig.statuses(), "ambiguous pending");
        rig.define(hook("retry: [1h]") + workflow);
        rig.drain();
        QCOMPARE(rig.statuses(), "ambiguous delivered");
    }

    void whatIsUnsentWhenItExpiresIsDiscardedUnlessItMayHaveArrived() {
        RoutedRig rig;
        rig.define(hook("expires: 1h, idempotent: true, retry: [2h], concurrency: 1"));
        rig.receiver.answerNext({429});
        rig.receiver.answerNext({500});
        const std::string unsent = add(rig, "a", 1);
        add(rig, "a", 2);
        rig.drain();
        rig.advanceClock(3h);
        {
            Worker worker(rig);
            worker.start();
            QVERIFY(eventually([&] { return rig.statuses() == "discarded ambiguous"; }));
        }
        QCOMPARE(rig.receiver.count(), 2);
        VERIFY_CONTAINS(traceText(rig, EventFilter{.status = {EventOutcome::Discarded}}), "still unsent after 1h");

        rig.actions().redeliver({unsent}, "still wanted");
        rig.drain();
        QCOMPARE(rig.status(unsent), "delivered");
    }

    void expiresReachesTheBacklogThatIsThere() {
        RoutedRig rig;
        rig.define(hook("retry: [1h]"));
        add(rig, "a", 1);
        drainWithoutSending(rig);
        rig.advanceClock(2h);
        rig.define(hook("expires: 1h"));
        rig.drain();
        QCOMPARE(rig.statuses(), "discarded");
    }
};

SIGNALBOX_TEST(OrderTest);
#include "order_test.moc"
