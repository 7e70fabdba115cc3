#include "signalbox/effects/request_preview.h"
#include "signalbox/replay/replay.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/program.h"
#include "tests/support/test_main.h"

#include <QUrlQuery>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// A channel's own method, URL, headers and body.
class OwnRequestTest : public QObject {
    Q_OBJECT

    static QString hook(const QString& settings, const QString& message = "m") {
        return "channels:\n  hook: {kind: webhook, " + settings +
               "}\nroutes:\n  all: {event: e, to: [hook], message: \"" + message + "\"}\n";
    }

    static ReceivedRequest sentByRecipe(const QString& name, const QString& channel) {
        RoutedRig rig;
        QString yaml = fileContent(SIGNALBOX_SOURCE_DIR "/resources/recipes/" + name + ".yaml");
        yaml.replace(QRegularExpression("https://[a-z.]+"), "URL");
        qputenv("TEAMS_WEBHOOK_URL", rig.receiver.url("/workflow").c_str());
        rig.define(yaml + "routes:\n  r: {event: e, to: [" + channel + "], message: 'disk {{event.payload.disk}}'}\n");
        rig.happen("e", Json{{"disk", "\"a\" & [b](c)"}}.dump());
        rig.drain();
        return rig.receiver.requests().at(0);
    }

private slots:
    void initTestCase() {
        qputenv("PAGER_KEY", "k3y{{message}}");
        qputenv("OTHER", "not-for-you");
    }

    void eachValueIsEncodedForWhereItLands() {
        RoutedRig rig;
        rig.define(hook(R"(method: PUT, url: "URL/t/{{event.payload.text}}/a?q={{event.payload.text}}",
            headers: {X-Text: "{{event.payload.text}}", Idempotency-Key: "{{delivery.id}}"},
            body: {key: "${env:PAGER_KEY}", both: "${env:PAGER_KEY} {{event.payload.text}}", cost: "${{data.n}}",
                   n: "{{event.payload.n}}", all: "{{data}}", said: "{{message}}", fixed: [1, true]})"));
        const std::string text = "../x?y#z \"\r\nEvil: ${env:OTHER} {{message}}";
        const EventId event = rig.happen("e", R"({"n": 12345678901234567890.10, "text": )" + Json(text).dump() + '}');
        rig.drain();

        const ReceivedRequest request = rig.receiver.requests().at(0);
        const std::string encoded = QUrl::toPercentEncoding(qt(text)).toStdString();
        QCOMPARE(request.method, "PUT");
        QCOMPARE(request.target, "/t/" + encoded + "/a?q=" + encoded);
        QCOMPARE(request.header("x-text"), "../x?y#z \"  Evil: ${env:OTHER} {{message}}");
        QCOMPARE(request.header("evil"), "");
        QCOMPARE(request.header("idempotency-key"), request.header("webhook-id"));
        const Json body = Json::parse(request.body);
        QCOMPARE(body["key"].text(), "k3y{{message}}");
        QCOMPARE(body["both"].text(), "k3y{{message}} " + text);
        QCOMPARE(body["n"].dump(), "12345678901234567890.10");
        QCOMPARE(body["cost"].text(), "$12345678901234567890.10");
        QCOMPARE(body["all"]["text"].text(), text);
        QCOMPARE(body["said"].text() + body["fixed"].dump(), "m[1,true]");

        const EffectPreview shown = rig.actions().preview(EffectLedger::buildEffectKey(event, "hook"));
        QCOMPARE(shown.destination, "PUT " + rig.receiver.url(request.target));
        QCOMPARE(qt(shown.body), qt(request.body).replace("k3y{{message}}", "${env:PAGER_KEY}"));
        VERIFY_CONTAINS(qt(joined(shown.headers)), qt("Idempotency-Key: " + request.header("webhook-id")));
    }

    void aValueNeverNamesTheParentOfAPath() {
        RoutedRig rig;
        rig.define(hook(
            R"(method: DELETE, url: "URL/orders/{{event.payload.id}}?why={{event.payload.why}}", pause_after: 1)"));
        for (const char* id : {R"("..")", R"(".")", R"("")", "null", "7"})
            rig.happen("e", R"({"why": "", "id": )" + std::string(id) + '}');
        rig.drain();
        QCOMPARE(rig.statuses(), "failed failed failed failed delivered");
        QCOMPARE(rig.receiver.requests().at(0).method + ' ' + rig.receiver.requests().at(0).target,
                 "DELETE /orders/7?why=");
    }

    void oneThingThatIsGoneDoesNotPauseTheChannel() {
        RoutedRig rig;
        rig.define(hook(R"(url: "URL/orders/{{event.payload.id}}")"));
        rig.receiver.answerNext({410});
        rig.happen("e", R"({"id": 1})");
        rig.drain();
        QCOMPARE(rig.statuses() + ' ' + rig.channel("paused", "hook"), "failed f");
    }

    void applyRefusesWhatItWouldIgnoreOrSendLiterally_data() {
        QTest::addColumn<QString>("yaml");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* error, const QString& yaml) {
            QTest::newRow(qPrintable(yaml)) << yaml << error;
        };
        row("fixed host", hook("url: 'https://{{event.payload.host}}/x'"));
        row("fixed host", hook("url: 'https://a.example{{event.payload.rest}}'"));
        row("Host takes no", hook(R"(url: URL, headers: {Host: "{{message}}"})"));
        row("a key takes no", hook(R"(url: URL, body: {"{{message}}": 1})"));
        row("\"paylod\"", hook(R"(url: URL, body: {a: "{{event.paylod.x}}"})"));
        row("method cannot be", hook("url: URL, method: GET"));
        row("without a body", hook("url: URL, encoding: form"));
        row("one JSON string", hook(R"(url: URL, body: '{"a": "{{message}}"}')"));
        row("cannot be replaced", hook("url: URL, headers: {Content-Type: text/xml}"));
        row("takes no placeholder", hook(R"(url: URL, ca_file: "{{message}}")"));
        row("client_secret must be written",
            hook("url: URL, oauth2: {token_url: URL, client_id: a, client_secret: b}"));
        row("needs a placeholder", hook("url: URL, order_by: orderId"));
        row("plain placeholders", hook("url: URL, order_by: '{{#data}}x{{/data}}'"));
        row("\"body\"", hook("url: URL", "${env:OTHER}"));
        row("takes no placeholder", R"(channels: {s: {kind: slack, url: "URL/{{message}}"}})");
        const QString workflow = "channels: {c: {kind: in_app}}\nworkflows: {w: {steps: [{id: s, %1}]}}";
        row("\"body\"", workflow.arg(R"(deliver: c, data: {k: "${env:OTHER}"})"));
        row("no * and no placeholder", workflow.arg("wait_for: 'a.*'"));
        row("no * and no placeholder", workflow.arg("emit: '{{event.name}}.done'"));
    }

    void applyRefusesWhatItWouldIgnoreOrSendLiterally() {
        QFETCH(QString, yaml);
        QFETCH(QString, error);
        VERIFY_CONTAINS(RoutedRig().refusalOf(yaml), error);
    }

    void twoOpeningBracesCanBeSent() {
        RoutedRig rig;
        rig.define(hook("url: URL, headers: {X-Mask: '{{\"{{\"}}name}}'}"));
        rig.happen("e");
        rig.drain();
        QCOMPARE(rig.receiver.requests().at(0).header("x-mask"), "{{name}}");
    }

    void whatWasSentIsShownAfterAnEditAndAnUnclearAttemptKeepsItsBody() {
        RoutedRig rig;
        const QString settings = "idempotent: true, retry: [1h], url: URL/%1, body: {v: %1}";
        rig.define(hook(settings.arg("old")));
        rig.receiver.answerNext({500});
        rig.receiver.answerNext({429});
        const std::string unclear = EffectLedger::buildEffectKey(rig.happen("e"), "hook");
        rig.drain();
        rig.happen("e");
        rig.drain();

        rig.define(hook(settings.arg("new")));
        rig.advanceClock(2h);
        rig.drain();
        QStringList retries = rig.received("v").split(' ').mid(2);
        retries.sort();
        QCOMPARE(retries.join(' '), "new old");

        rig.define(hook(settings.arg("newest")));
        const EffectPreview shown = rig.actions().preview(unclear);
        QCOMPARE(shown.destination + ' ' + shown.body, "POST " + rig.receiver.url("/new") + R"( {"v":"old"})");
        VERIFY_CONTAINS(traceText(rig, EffectFilter{.key = unclear}), "What an earlier attempt sent");
    }

    void aReplayLeavesTheOldMessageWithTheOldAttempt() {
        RoutedRig rig;
        rig.define(hook("url: URL", "old"));
        rig.receiver.answerNext({422});
        const EventId event = rig.happen("e");
        rig.drain();
        rig.define(hook("url: URL", "new"));
        replayEvents(rig, {event});
        rig.drain();
        const std::string key = EffectLedger::buildEffectKey(event, "hook");
        const std::int64_t first = rig.query("select min(token) from signalbox.effect_attempts").value().integer();
        QCOMPARE(previewOfAttempt(rig, key, first).body, rig.receiver.requests().at(0).body);
        QCOMPARE(rig.actions().preview(key).body, rig.receiver.requests().at(1).body);
        QCOMPARE(rig.received("message"), "old new");
    }

    void aPreviewSendsNothing() {
        RoutedRig rig;
        rig.define(
            hook(R"(url: URL, encoding: form, body: {k: "${env:PAGER_KEY}", t: "{{message}}"})", "a {{event.name}}"));
        const EffectPreview shown = previewOf(rig, trialOn(rig, "hook", rig.happen("e")));
        QCOMPARE(shown.body, "k=${env:PAGER_KEY}&t=a%20e");
        QCOMPARE(rig.count("effects"), 0);
    }

    void thePagerDutyRecipeTriggersAnAlert() {
        qputenv("PAGERDUTY_ROUTING_KEY", "R0UT1NG");
        const ReceivedRequest request = sentByRecipe("pagerduty", "pagerduty");
        const Json body = Json::parse(request.body);
        QCOMPARE(request.target + ' ' + body["routing_key"].text() + ' ' + body["event_action"].text(),
                 "/v2/enqueue R0UT1NG trigger");
        QCOMPARE(body["dedup_key"].text(), request.header("webhook-id"));
        QCOMPARE(joined(body["payload"].keys()), "source, summary, severity, timestamp, custom_details");
        QVERIFY(body["payload"]["custom_details"].isObject());
    }

    void theTeamsRecipePostsACard() {
        const Json card = Json::parse(sentByRecipe("teams", "teams").body)["attachments"].items().at(0);
        QCOMPARE(card["contentType"].text(), "application/vnd.microsoft.card.adaptive");
        QCOMPARE(card["content"]["body"].items().at(0)["inlines"].items().at(0)["text"].text(), "disk \"a\" & [b](c)");
    }

    void theTwilioRecipePostsAForm() {
        qputenv("TWILIO_ACCOUNT_SID", "AC1");
        qputenv("TWILIO_AUTH_TOKEN", "t0ken");
        const ReceivedRequest request = sentByRecipe("twilio", "sms");
        QCOMPARE(request.target, "/2010-04-01/Accounts/AC1/Messages.json");
        QCOMPARE(request.header("content-type"), "application/x-www-form-urlencoded");
        QCOMPARE(request.header("authorization"), "Basic " + QByteArray("AC1:t0ken").toBase64().toStdString());
        QCOMPARE(QUrlQuery(qt(request.body)).queryItemValue("Body", QUrl::FullyDecoded), "disk \"a\" & [b](c)");
        VERIFY_CONTAINS(qt(request.body), "To=%2B1500");
    }
};

SIGNALBOX_TEST(OwnRequestTest);
#include "own_request_test.moc"
