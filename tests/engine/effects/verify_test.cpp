#include "tests/engine/oversight/trace_text.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"

#include <mutex>
#include <set>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

namespace {

/// A receiver that does with each event what its payload says, and can be asked about ids.
struct AskableShop : TestDatabase {
    explicit AskableShop(const std::string& verify = {}, const std::string& more = {}) {
        receiver.setScript([this](const ReceivedRequest& request) { return answerTo(request); });
        define(verify, more);
        advanceClock({});
    }

    void define(const std::string& verify, const std::string& more = {}) const {
        applyText(*this, "channels: {hook: {kind: webhook, pause_after: 0, url: '" + receiver.url() + "'" + more +
                             ", verify: {url: '" + receiver.url("/seen/{{ delivery.id }}") + "'" + verify +
                             "}}}\nroutes: {r: {event: e, to: [hook]}}");
    }

    Answer answerTo(const ReceivedRequest& request) {
        const std::lock_guard lock(mutex);
        if (request.method == "GET") {
            ++questions;
            const std::string id = request.target.substr(6);
            return lie ? lie(id) : Answer{taken.contains(id) ? 200 : 404};
        }
        const std::string fate = isMended ? "fine" : Json::parse(request.body)["data"]["fate"].text();
        if (fate != "lost")
            taken.insert(request.header("webhook-id"));
        return fate == "fine" ? Answer() : Answer::hangUp();
    }

    /// Returns the effect's key.
    std::string send(const char* fate) const {
        const EventId event = Client(*this).emit("e", {{"fate", fate}});
        Worker(*this).drain();
        return event.text() + ":hook";
    }
    void later(Duration span) const {
        advanceClock(span);
        Worker(*this).drain();
    }
    QString statuses() const { return text("select string_agg(status, ' ' order by id) from signalbox.effects"); }
    QString findings() const {
        return text("select coalesce(string_agg(message, '; '), '') from signalbox.findings()");
    }

    std::mutex mutex;
    std::multiset<std::string> taken;
    std::function<Answer(const std::string& id)> lie;
    std::atomic<bool> isMended = false;
    std::atomic<int> questions = 0;
    Receiver receiver;
};

} // namespace

class VerifyTest : public QObject {
    Q_OBJECT

private slots:
    void whatArrivedIsSettledAndWhatDidNotIsShown() {
        AskableShop shop;
        shop.send("fine");
        const std::string arrived = shop.send("taken");
        const std::string lost = shop.send("lost");
        shop.later(29s);
        QCOMPARE(shop.questions, 0);
        QCOMPARE(shop.findings(), "");

        shop.later(2s);
        QCOMPARE(shop.statuses(), "delivered delivered ambiguous");
        VERIFY_CONTAINS(shop.findings(), "1 delivery on hook needs a decision");
        VERIFY_CONTAINS(traceText(shop, EffectFilter{.key = arrived}), "it arrived; the receiver answered 200");
        VERIFY_CONTAINS(traceText(shop, EventFilter{.name = "e"}),
                        "Verify: it did not arrive; the receiver answered 404");
        VERIFY_CONTAINS(traceText(shop, AuditFilter{}), arrived.c_str());

        shop.taken.insert(shop.text("select signalbox.delivery_id($1)", lost).toStdString());
        shop.later(31s);
        QCOMPARE(shop.statuses(), "delivered delivered delivered");
    }

    void absentResendLeavesEachThereOnce() {
        AskableShop shop(", absent: resend");
        for (const char* fate : {"taken", "lost", "lost"})
            shop.send(fate);
        shop.isMended = true;
        shop.later(31s);
        QCOMPARE(shop.statuses(), "delivered delivered delivered");
        QCOMPARE(shop.taken.size(), 3U);
        QCOMPARE(std::set(shop.taken.begin(), shop.taken.end()).size(), 3U);
    }

    void aWrongUrlDecidesNothing_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("why");
        QTest::newRow("a login page") << 200 << "an id that was never sent, it should answer 404, and answered 200";
        QTest::newRow("a typo") << 404 << "which was delivered, it answered 404";
        QTest::newRow("a redirect") << 302 << "answered 302";
        QTest::newRow("an outage") << 503 << "answered 503";
    }
    void aWrongUrlDecidesNothing() {
        QFETCH(int, status);
        QFETCH(QString, why);
        AskableShop shop(", absent: resend");
        for (const char* fate : {"fine", "taken", "lost"})
            shop.send(fate);
        shop.lie = [status](const std::string&) { return Answer{status}; };
        shop.isMended = true;
        shop.later(31s);
        QCOMPARE(shop.statuses(), "delivered ambiguous ambiguous");
        VERIFY_CONTAINS(shop.findings(), "the verify of hook is broken");
        VERIFY_CONTAINS(shop.findings(), why);
        VERIFY_CONTAINS(shop.findings(), "2 deliveries on hook need a decision");

        shop.lie = {};
        shop.later(31s);
        QCOMPARE(shop.statuses(), "delivered delivered delivered");
        QCOMPARE(shop.taken.size(), 3U);
        QCOMPARE(shop.count("broken_checks"), 0);
    }

    void aCheckThatBreaksInTheMiddleOfARoundDecidesNothing() {
        AskableShop shop(", absent: resend");
        shop.send("fine");
        const std::string known = *shop.taken.begin();
        shop.send("taken");
        shop.lie = [&](const std::string& id) { return Answer{id == known && shop.questions <= 2 ? 200 : 404}; };
        shop.later(31s);
        QVERIFY(shop.questions > 2);
        QCOMPARE(shop.statuses(), "delivered ambiguous");
        QCOMPARE(shop.taken.size(), 2U);
    }

    void a404ProvesNothingUntilSomethingHasArrived() {
        AskableShop shop(", absent: resend");
        shop.send("lost");
        shop.later(31s);
        QCOMPARE(shop.count("attempts"), 1);
        VERIFY_CONTAINS(shop.findings(), "no delivery is known to have arrived");
    }

    void itBacksOffAndThenLeavesItToAPerson() {
        AskableShop shop(", after: 10s, for: 2m");
        shop.send("fine");
        const std::string id = shop.text("select signalbox.delivery_id($1)", shop.send("taken")).toStdString();
        int asked = 0;
        shop.lie = [&](const std::string& about) {
            asked += about == id ? 1 : 0;
            return Answer{about == id ? 500 : shop.taken.contains(about) ? 200 : 404};
        };
        QString times;
        for (int second = 10; second <= 160; second += 10) {
            const int before = asked;
            shop.later(10s);
            times += asked > before ? QString::number(second) + ' ' : "";
            QCOMPARE(shop.findings().isEmpty(), second < 120);
        }
        QCOMPARE(times, "10 20 40 80 ");
    }

    void itSendsNothingAgainMoreThanThreeTimes() {
        AskableShop shop(", absent: resend");
        shop.send("fine");
        shop.send("lost");
        for (int round = 0; round < 6; ++round)
            shop.later(31s);
        QCOMPARE(shop.text("select status || attempts from signalbox.effects order by id desc"), "ambiguous4");
        VERIFY_CONTAINS(shop.findings(), "needs a decision");
    }

    void aDecisionThatIsMadeMeanwhileWins_data() {
        QTest::addColumn<QString>("statuses");
        QTest::newRow("select signalbox.resolve($1, 'discard', 'n')") << "delivered discarded";
        QTest::newRow("select signalbox.resolve($1, 'delivered', 'n'), signalbox.reopen_effects(array[$1], 'n')")
            << "delivered ambiguous";
    }
    void aDecisionThatIsMadeMeanwhileWins() {
        QFETCH(QString, statuses);
        AskableShop shop(", absent: resend");
        shop.send("fine");
        const std::string key = shop.send("lost");
        const std::string id = shop.text("select signalbox.delivery_id($1)", key).toStdString();
        shop.lie = [&, decision = std::string(QTest::currentDataTag())](const std::string& about) {
            if (about == id)
                shop.query(decision, key);
            return Answer{shop.taken.contains(about) ? 200 : 404};
        };
        shop.later(31s);
        shop.later(10min);
        QCOMPARE(shop.statuses(), statuses);
        QCOMPARE(shop.count("attempts"), 2);
    }

    void twoWorkersAndOneThatDiedSendEachAgainOnce() {
        AskableShop shop(", absent: resend");
        shop.send("fine");
        shop.query("select count(*) from signalbox.emit_events('e', array(select jsonb_build_object('fate',"
                   " case n % 2 when 0 then 'lost' else 'taken' end) from generate_series(1, 300) n))");
        Worker(shop).drain();
        shop.isMended = true;
        shop.advanceClock(31s);
        const Result dead = shop.query("select * from signalbox.claim_questions('{}')");
        shop.advanceClock(31s);
        Worker first(Database(shop.url()));
        Worker second(Database(shop.url()));
        first.start();
        second.start();
        QVERIFY(eventually([&] { return shop.count("effects where status = 'delivered'") == 301; }));

        // It comes back, and reports what it heard long ago.
        QCOMPARE(shop.number("select signalbox.record_answers($1, $2::jsonb -> 'verify', (select jsonb_agg(q ||"
                             " '{\"arrived\": false, \"text\": \"no\"}') from jsonb_array_elements($3) q), null)",
                             dead[0]["channel_id"].integer(), dead[0]["settings"].text(), dead[0]["questions"].text()),
                 0);
        QCOMPARE(shop.taken.size(), 301U);
        QCOMPARE(std::set(shop.taken.begin(), shop.taken.end()).size(), 301U);
    }

    void theChannelsHeadersGoOnlyToItsOwnHost() {
        AskableShop shop({}, ", headers: {X-Key: k}");
        shop.send("taken");
        shop.later(31s);
        QCOMPARE(shop.receiver.requests().back().header("x-key").c_str(), "k");
        applyText(shop, toQStringOf(toYaml(currentDefinitions(shop).document))
                            .replace(QRegularExpression(R"(127\.0\.0\.1(:\d+/seen))"), "localhost\\1")
                            .toStdString());
        shop.send("taken");
        shop.later(31s);
        QCOMPARE(shop.statuses(), "delivered delivered");
        QCOMPARE(shop.receiver.requests().back().header("x-key").c_str(), "");
    }

    void aSecretThatOnlyVerifyLacksHoldsUpNoSend() {
        AskableShop shop;
        applyText(shop,
                  "channels: {hook: {kind: webhook, url: '" + shop.receiver.url() +
                      "', verify: {url: '${env:NOT_SET_HERE}/{{delivery.id}}'}}}\nroutes: {r: {event: e, to: [hook]}}");
        shop.send("taken");
        shop.later(31s);
        VERIFY_CONTAINS(shop.findings(), "NOT_SET_HERE");
    }

    void whatWouldNotWorkIsRefused_data() {
        QTest::addColumn<QString>("error");
        QTest::newRow("verify: {url: 'https://a.example/seen'}") << "needs {{delivery.id}}";
        QTest::newRow("verify: {url: 'https://a.example/#{{delivery.id}}'}") << "needs {{delivery.id}}";
        QTest::newRow("verify: {url: 'https://{{delivery.id}}.example/'}") << "fixed host";
        QTest::newRow("verify: {url: 'https://a.example/{{delivery.id}}/{{event.id}}'}") << "no placeholder but";
        QTest::newRow("verify: {url: 'https://a.example/{{delivery.id}}', after: 2h}") << "longer than";
        QTest::newRow("verify: {url: 'https://a.example/{{delivery.id}}', absent: resnd}") << "did you mean \"resend\"";
        QTest::newRow("verify: {after: 1s}") << "verify needs url";
        QTest::newRow("receipt: {event: got, path: id}") << "no setting \"path\"";
        QTest::newRow("receipt: {event: got, id: '{{id}}'}") << "takes no placeholder";
        QTest::newRow("receipt: {event: got, id: event.payload.id}") << "path inside the payload";
    }
    void whatWouldNotWorkIsRefused() {
        QFETCH(QString, error);
        const TestDatabase database;
        const std::string setting = QTest::currentDataTag();
        const auto refusalOf = [&](const std::string& channel) {
            return errorOf<InvalidInput>([&] { applyText(database, "channels: {c: {" + channel + setting + "}}"); });
        };
        VERIFY_CONTAINS(refusalOf("kind: webhook, url: 'https://a.example/', "), error);
        VERIFY_CONTAINS(refusalOf("kind: slack, url: '${env:U}', "), "has no setting");
    }

private:
    static QString toQStringOf(const std::string& text) { return QString::fromStdString(text); }
};

SIGNALBOX_TEST(VerifyTest);
#include "verify_test.moc"
