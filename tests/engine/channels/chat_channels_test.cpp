#include "signalbox/core/errors.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/test_main.h"

#include <QTest>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// Slack, Discord and Telegram, against a receiver that answers as each of them documents.
class ChatChannelsTest : public QObject {
    Q_OBJECT

    static Json chatChannel(const std::string& kind, const std::string& url) {
        qputenv("BOT_TOKEN", "123456:bot-token");
        Json settings{{"kind", kind}, {"url", url}, {"rate_limit", "none"}, {"retry", "0ms"}};
        if (kind == "telegram") {
            settings.set("token", "${env:BOT_TOKEN}");
            settings.set("chat_id", -1001234567890);
        }
        return settings;
    }

    static ReceivedRequest sent(const std::string& kind, const std::string& text, const std::string& path = "/") {
        const DeliveryRig rig;
        const Receiver receiver;
        rig.addChannel("chat", chatChannel(kind, receiver.url(path)));
        rig.queueText("chat", text);
        rig.deliver();
        return receiver.requests().at(0);
    }

    static std::string repeated(const std::string& text, int times) { return qt(text).repeated(times).toStdString(); }

private slots:
    void eachReplyHasItsOutcome_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("body");
        // The outcome, the wait before the retry, and whether the channel paused.
        QTest::addColumn<QString>("result");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* kind, int code, const char* body, const char* result, const char* reason = "") {
            QTest::addRow("%s %d %s", kind, code, result) << kind << code << body << result << reason;
        };
        row("slack", 200, "ok", "delivered");
        row("slack", 200, "<html>", "unclear");
        row("slack", 400, "invalid_payload", "rejected", "invalid_payload");
        row("slack", 410, "channel_is_archived", "rejected paused", "channel_is_archived");
        row("slack", 429, "rate_limited", "not_sent 00:00:30");
        row("slack", 500, "rollup_error", "unclear", "rollup_error");
        row("slack", 404, "no_service", "rejected paused", "no_service");
        row("discord", 200, "{\"id\": \"1\"}", "delivered");
        row("discord", 200, "<html>", "unclear");
        row("discord", 204, "", "unclear");
        row("discord", 400, "{\"message\": \"Invalid Form Body\", \"code\": 50035}", "rejected", "Invalid Form Body");
        row("discord", 404, "{\"message\": \"Unknown Webhook\", \"code\": 10015}", "rejected paused",
            "Unknown Webhook");
        row("discord", 429, "{\"retry_after\": 64.5, \"global\": false}", "not_sent 00:01:04.5");
        row("discord", 502, "", "unclear");
        row("telegram", 200, "{\"ok\": true, \"result\": {}}", "delivered");
        row("telegram", 200, "<html>", "unclear");
        row("telegram", 200, "{\"ok\": false, \"error_code\": 400}", "rejected");
        row("telegram", 403, "{\"ok\": false, \"description\": \"bot was blocked\"}", "rejected paused",
            "bot was blocked");
        row("telegram", 429, "{\"ok\": false, \"parameters\": {\"retry_after\": 7}}", "not_sent 00:00:07");
        row("telegram", 502, "", "unclear");
        for (const char* kind : {"slack", "discord", "telegram"})
            row(kind, 0, "", "unclear", "closed the connection");
    }
    void eachReplyHasItsOutcome() {
        QFETCH(QString, kind);
        QFETCH(int, code);
        QFETCH(QString, body);
        QFETCH(QString, reason);
        const DeliveryRig rig;
        Receiver receiver;
        Answer answer = code == 0 ? Answer::hangUp() : Answer{code, body.toStdString()};
        if (kind == "slack" && code == 429)
            answer.headers["Retry-After"] = "30";
        receiver.answerNext(answer);
        rig.addChannel("chat", chatChannel(kind.toStdString(), receiver.url()));
        const std::string key = rig.queue("chat");
        rig.deliver();
        QTEST(rig.text("select concat_ws(' ', outcome, case when due_at > finished_at then due_at - finished_at end,"
                       " case when paused then 'paused' end) "
                       "from signalbox.attempts, signalbox.effects, signalbox.channel_status"),
              "result");
        VERIFY_CONTAINS(rig.reason(key), reason);
        // After a silence, the next request is a probe.
        const bool probes = kind != "slack" && (code == 0 || code == 502);
        QCOMPARE(receiver.count(), probes ? 2 : 1);
        const ReceivedRequest last = receiver.requests().back();
        QCOMPARE(last.method + (last.body.empty() ? "" : " with a body"), probes ? "GET" : "POST with a body");
        QCOMPARE(last.target.ends_with("/getMe"), probes && kind == "telegram");
    }

    void aBadCertificateSendsNothing() {
        const DeliveryRig rig;
        const TestCertificate certificate;
        const Receiver receiver(&certificate);
        for (const char* kind : {"slack", "discord", "telegram"}) {
            rig.addChannel(kind, chatChannel(kind, receiver.url()));
            rig.queue(kind);
        }
        rig.deliver();
        QCOMPARE(rig.count("attempts where outcome = 'not_sent'"), 6);
        QCOMPARE(rig.withStatus("failed"), 3);
        QCOMPARE(receiver.count(), 0);
    }

    void slackGetsNoMentionOrMarkup() {
        QCOMPARE(
            sent("slack", "<!channel> *a* & b\r\n12345678901234567890123.10").body,
            Json({{"text", "&lt;!channel&gt; *a* &amp; b\r\n12345678901234567890123.10"}, {"mrkdwn", false}}).dump());
    }

    void discordGetsAUrlAsItWas() {
        const std::string url = "https://x.example/?filter[a]=1&_g=(t:(f:1))&_a=2";
        QCOMPARE(Json::parse(sent("discord", url + " _a_").body)["content"].text(), url + " \\_a\\_");
    }

    void discordGetsNoMentionOrMarkup() {
        const ReceivedRequest request = sent("discord", "@everyone **a** [b](c) </a:1>\r\n# d https://example.org/a_b",
                                             "/api/webhooks/1/t?wait=false&thread_id=7");
        QCOMPARE(request.target, "/api/v10/webhooks/1/t?thread_id=7&wait=true");
        QVERIFY(request.header("user-agent").starts_with("DiscordBot ("));
        const Json body = Json::parse(request.body);
        QCOMPARE(body["content"].text(), "@everyone \\*\\*a\\*\\* \\[b](c) \\</a:1>\r\n\\# d https://example.org/a_b");
        QCOMPARE(body["allowed_mentions"].dump(), "{\"parse\":[]}");
    }

    void telegramGetsPlainText() {
        const ReceivedRequest request = sent("telegram", "<b>a</b> *b*\r\n");
        QCOMPARE(request.target, "/bot123456:bot-token/sendMessage");
        QCOMPARE(request.body, Json({{"chat_id", "-1001234567890"}, {"text", "<b>a</b> *b*\r\n"}}).dump());
    }

    void longTextIsCutBetweenCharacters() {
        const auto arrived = [](const std::string& kind, const std::string& text) {
            return Json::parse(sent(kind, text).body)[kind == "discord" ? "content" : "text"].text();
        };
        QCOMPARE(arrived("telegram", repeated("é", 4094) + "🎉"), repeated("é", 4094) + "🎉");
        QCOMPARE(arrived("telegram", repeated("é", 4095) + "🎉"), repeated("é", 4095) + "…");
        QCOMPARE(arrived("slack", repeated("a", 3997) + "&&"), repeated("a", 3997) + "…");
        QCOMPARE(arrived("discord", repeated("a", 1994) + "👩‍👩‍👧"), repeated("a", 1994) + "…");
        QCOMPARE(arrived("discord", repeated("🇩🇪", 600)), repeated("🇩🇪", 499) + "…");
    }
};

SIGNALBOX_TEST(ChatChannelsTest);
#include "chat_channels_test.moc"
