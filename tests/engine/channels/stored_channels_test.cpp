#include "signalbox/core/errors.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/test_main.h"

#include <QTest>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class StoredChannelsTest : public QObject {
    Q_OBJECT

private slots:
    void theInboxGetsTheMessageOrElseTheEvent() {
        const DeliveryRig rig;
        rig.addChannel("inbox", {{"kind", "in_app"}});
        rig.queueText("inbox", "<b>late</b> & {{unpaid}}");
        rig.queue("inbox", R"({"total": 12345678901234567890123.10})");
        rig.deliver();
        QCOMPARE(rig.text("select string_agg(message, '|' order by effect_id) from signalbox.inbox_messages"),
                 R"(<b>late</b> & {{unpaid}}|invoice.paid {"total": 12345678901234567890123.10})");
        QCOMPARE(rig.count("effects where status = 'delivered' and attempts = 1"), 2);
        rig.actions().markInboxRead({1}, true);
        QCOMPARE(rig.count("inbox_messages where read_at is null"), 1);
    }

    void aWorkersDeathMakesNothingAmbiguous() {
        const DeliveryRig rig;
        rig.addChannel("inbox", {{"kind", "in_app"}});
        const std::string key = rig.queue("inbox");
        rig.query("select signalbox.start_sends('dead', generation, '[{\"id\": 1, \"in_flight\": 0}]', null) "
                  "from signalbox.catalog");
        QCOMPARE(rig.effect("owner", key), "dead");
        rig.advanceClock(1h);
        rig.deliver();
        QCOMPARE(rig.outcomes(key), "delivered");
        QCOMPARE(rig.count("inbox_messages"), 1);
    }

    void theFeedNeverShowsAGapWhileThreeWorkersAppend() {
        const DeliveryRig rig;
        rig.addChannel("feed", {{"kind", "websocket"}, {"concurrency", 7}});
        rig.queueMany("feed", 2000);
        const Sender first(rig), second(rig), third(rig);
        bool gapless = true;
        QVERIFY(eventually([&] {
            const Result seen = rig.query("select count(*), max(position), (select head from "
                                          "signalbox.feed_heads) from signalbox.feed_messages");
            const std::int64_t messages = seen.value().integer();
            gapless = gapless && messages == seen[0][1].integer() && messages == seen[0][2].integer();
            return messages >= 2000;
        }));
        QVERIFY(gapless);
        QCOMPARE(rig.number("select count(distinct body::jsonb #> '{data,n}') from signalbox.feed_messages"), 2000);
    }
};

SIGNALBOX_TEST(StoredChannelsTest);
#include "stored_channels_test.moc"
