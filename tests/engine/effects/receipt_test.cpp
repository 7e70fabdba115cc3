#include "tests/engine/oversight/trace_text.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"

using namespace signalbox;
using namespace signalbox::test;

namespace {

struct ReceiptShop : TestDatabase {
    explicit ReceiptShop(const std::string& more = {}) {
        receiver.answerAlways(Answer::hangUp());
        const std::string hook = "{kind: webhook, pause_after: 0, url: '" + receiver.url() + "'";
        applyText(*this, "channels:\n  hook: " + hook + more + ", receipt: {event: got, id: of.id}}\n  other: " + hook +
                             "}\nroutes: {r: {event: e, to: [hook]}, s: {event: f, to: [other]}}");
    }

    std::string queue() const { return Client(*this).emit("e").text() + ":hook"; }
    std::string idOf(const std::string& key) const {
        return query("select signalbox.delivery_id($1)", key).value().text();
    }
    EventId receipt(const Json& id) const { return Client(*this).emit("got", {{"of", Json{{"id", id}}}}); }
    QString statuses() const { return text("select string_agg(status, ' ' order by id) from signalbox.effects"); }
    void drain() const { Worker(*this).drain(); }

    Receiver receiver;
};

} // namespace

class ReceiptTest : public QObject {
    Q_OBJECT

private slots:
    void aReceiptAfterTheOutcomeSettlesIt() {
        const ReceiptShop shop;
        const std::vector keys{shop.queue(), shop.queue(), shop.queue(), shop.queue(), shop.queue()};
        const std::string foreign = Client(shop).emit("f").text() + ":other";
        shop.drain();
        const EventId first = shop.receipt(shop.idOf(keys[0]));
        shop.receipt(shop.idOf(keys[0]));
        shop.receipt(Json::array({'<' + shop.idOf(keys[1]) + "@signalbox.invalid>", keys[2]}));
        // None of these names a delivery of the channel.
        for (const Json& id : {Json(shop.idOf(foreign)), Json(keys[3].substr(0, 36)), Json(7), Json(), Json("msg_")})
            shop.receipt(id);
        Client(shop).emit("got");
        Client(shop).emit("unrelated", {{"of", Json{{"id", shop.idOf(keys[4])}}}});
        shop.drain();
        QCOMPARE(shop.statuses(), "delivered delivered delivered ambiguous ambiguous ambiguous");
        QCOMPARE(shop.count("decisions where evidence = 'receipt'"), 3);
        QCOMPARE(shop.count("early_receipts") + shop.count("dispatch_failures"), 0);
        VERIFY_CONTAINS(traceText(shop, EffectFilter{.key = keys[0]}), "Evidence from the event: got {\"of\"");
        const QString trace = traceText(shop, EventFilter{.event = first});
        VERIFY_CONTAINS(trace, "Receipt for a delivery to hook");
        QVERIFY(!trace.contains("No route matched"));
    }

    void aReceiptBeforeTheOutcomeNeverTroublesAnyone_data() {
        QTest::addColumn<bool>("crashes");
        QTest::newRow("the attempt is unclear") << false;
        QTest::newRow("its worker dies") << true;
    }
    void aReceiptBeforeTheOutcomeNeverTroublesAnyone() {
        QFETCH(bool, crashes);
        const ReceiptShop shop;
        const std::string key = shop.queue();
        drainWithoutSending(shop);
        const auto token = shop.number("select token from signalbox.claim_effect($1, 'w', '1 minute')", key);
        shop.query("select signalbox.mark_sending($1, 'w', $2)", key, token);
        shop.receipt(shop.idOf(key));
        shop.drain();
        QCOMPARE(shop.statuses(), "pending");

        if (crashes)
            shop.advanceClock(std::chrono::minutes(2));
        else
            shop.query("select signalbox.mark_ambiguous($1, 'w', $2, 'timed out')", key, token);
        shop.drain();
        QCOMPARE(shop.statuses(), "delivered");
        QCOMPARE(shop.count("events where name = 'signalbox.effect.ambiguous'") + shop.count("problems"), 0);
    }

    void aReceiptEndsTheRetriesOfAnIdempotentChannel() {
        const ReceiptShop shop(", idempotent: true, retry: [1h]");
        const std::string key = shop.queue();
        shop.drain();
        shop.receipt(shop.idOf(key));
        shop.drain();
        shop.advanceClock(std::chrono::hours(2));
        shop.drain();
        QCOMPARE(shop.statuses(), "delivered");
        QCOMPARE(shop.receiver.count(), 1);
    }

    void aPersonsDecisionWins() {
        const ReceiptShop shop;
        const std::vector keys{shop.queue(), shop.queue(), shop.queue(), shop.queue()};
        shop.drain();
        const DeliveryActions ana(shop, "ana");
        ana.pauseChannel("hook");
        ana.resolve({keys[0]}, Resolution::Discard, "n");
        ana.resolve({keys[1]}, Resolution::Resend, "n");
        // Two are in a transaction that is still open, and one of these decisions is taken back.
        Connection psql(shop.url());
        psql.script("begin");
        psql.query("select signalbox.resolve($1, 'discard', 'n')", keys[2]);
        psql.script("savepoint s");
        psql.query("select signalbox.resolve($1, 'discard', 'n')", keys[3]);
        for (const std::string& key : keys)
            shop.receipt(shop.idOf(key));
        shop.drain();
        psql.script("rollback to s; commit");
        shop.drain();
        QCOMPARE(shop.statuses(), "discarded pending discarded delivered");
        QCOMPARE(shop.count("early_receipts"), 0);
    }
};

SIGNALBOX_TEST(ReceiptTest);
#include "receipt_test.moc"
