#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/program.h"
#include "tests/support/receiver.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// OAuth2 and client certificates.
class CredentialsTest : public QObject {
    Q_OBJECT

    static Json oauth2(const Receiver& issuer, const Json& more = {}) {
        Json settings{
            {"token_url", issuer.url("/token")}, {"client_id", "shop"}, {"client_secret", "${env:CLIENT_SECRET}"}};
        for (const auto& [name, value] : more.members())
            settings.set(name, value);
        return {{"oauth2", settings}, {"retry", "1h"}};
    }

    static void issueNumberedTokens(Receiver& issuer, const std::string& life = "3600") {
        issuer.setScript([life, count = std::make_shared<int>()](const ReceivedRequest&) {
            return Answer{200, Json{{"expires_in", Json::parse(life)},
                                    {"access_token", "token-number-" + std::to_string(++*count)}}
                                   .dump()};
        });
    }

private slots:
    void initTestCase() { qputenv("CLIENT_SECRET", "s3cret/with+signs"); }

    void oneTokenServesManySends() {
        const DeliveryRig rig;
        Receiver issuer, receiver;
        issueNumberedTokens(issuer);
        rig.addWebhook("hook", receiver.url(), oauth2(issuer, {{"scope", "a b"}}));
        rig.queueMany("hook", 40);
        rig.deliver();
        QCOMPARE(rig.withStatus("delivered"), 40);
        QCOMPARE(issuer.count(), 1);
        QCOMPARE(issuer.requests()[0].body, "grant_type=client_credentials&scope=a%20b");
        QCOMPARE(issuer.requests()[0].header("authorization"),
                 "Basic " + QByteArray("shop:s3cret%2Fwith%2Bsigns").toBase64().toStdString());
        QCOMPARE(receiver.requests().back().header("authorization"), "Bearer token-number-1");
    }

    void aTokenThatHasRunOutIsNotUsedAgain() {
        const DeliveryRig rig;
        Receiver issuer, receiver;
        issueNumberedTokens(issuer, R"("0")");
        Json settings = oauth2(issuer, {{"auth", "body"}});
        settings.set("concurrency", 1);
        rig.addWebhook("hook", receiver.url(), settings);
        rig.queueMany("hook", 3);
        rig.deliver();
        QCOMPARE(receiver.requests().at(2).header("authorization"), "Bearer token-number-3");
        VERIFY_CONTAINS(qt(issuer.requests()[0].body), "client_id=shop&client_secret=s3cret%2Fwith%2Bsigns");
    }

    void a401RenewsTheTokenOnce() {
        const DeliveryRig rig;
        Receiver issuer, receiver;
        issueNumberedTokens(issuer);
        receiver.setScript([](const ReceivedRequest& request) {
            return Answer{request.header("authorization").ends_with("-1") ? 401 : 200};
        });
        rig.addWebhook("hook", receiver.url(), oauth2(issuer));
        rig.queueMany("hook", 20);
        rig.deliver();
        QCOMPARE(rig.count("attempts where outcome = 'delivered'"), 20);
        QCOMPARE(issuer.count(), 2);

        receiver.setScript([](const ReceivedRequest& request) {
            return Answer{401, "no " + request.header("authorization")};
        });
        const int before = receiver.count();
        const std::string key = rig.queue("hook");
        rig.deliver();
        QCOMPARE(rig.outcomes(key), "rejected");
        QCOMPARE(receiver.count() - before, 2);
        QCOMPARE(rig.text("select reply from signalbox.attempts where effect_key = $1", key),
                 "no Bearer [access token]");
    }

    void aFailureToGetATokenIsNeverAmbiguous() {
        const DeliveryRig rig;
        Receiver issuer, receiver;
        Json settings = oauth2(issuer);
        settings.set("timeout", "1s");
        settings.set("pause_after", 0);
        rig.addWebhook("hook", receiver.url(), settings);
        for (const Answer& answer :
             {Answer{500}, Answer::hangUp(), Answer::stall(), Answer{200, "<html>"},
              Answer{200, R"({"access_token": "a\r\nEvil: b"})"},
              Answer{400, R"({"error": "invalid_client", "error_description": "s3cret/with+signs"})"}}) {
            issuer.answerNext(answer);
            const std::string key = rig.queue("hook");
            rig.deliver();
            QCOMPARE(rig.outcomes(key) + ' ' + rig.status(key), "not_sent pending");
        }
        QCOMPARE(receiver.count(), 0);
        QCOMPARE(rig.count("attempts where error like 'no access token%invalid_client: ${env:CLIENT_SECRET}%'"), 1);
    }

    void aServerThatDemandsACertificateGetsIt() {
        const TestCertificate own, trusted, stranger;
        Program server("/usr/bin/python3",
                       {SIGNALBOX_SOURCE_DIR "/tests/engine/channels/tls_server.py", qt(own.certificateFile()),
                        qt(own.keyFile()), qt(trusted.certificateFile())});
        const std::string url = "https://127.0.0.1:" + server.awaitLog("port (\\d+)").toStdString();
        const DeliveryRig rig;
        const auto send = [&](const std::string& name, const TestCertificate* shown) {
            Json settings{{"ca_file", own.certificateFile()}, {"retry", "1h"}};
            if (shown)
                settings.set("client_certificate",
                             {{"certificate", shown->certificateFile()}, {"key", shown->keyFile()}});
            rig.addWebhook(name, url, settings);
            const std::string key = rig.queue(name);
            rig.deliver();
            return rig.outcomes(key);
        };
        QCOMPARE(send("trusted", &trusted), "delivered");
        VERIFY_CONTAINS(rig.text("select reply from signalbox.attempts"), "serial ");
        QCOMPARE(send("stranger", &stranger), "not_sent");
        QCOMPARE(send("nobody", nullptr), "not_sent");

        rig.addWebhook("lost", url, {{"client_certificate", Json{{"certificate", "/no/such.pem"}}}});
        Sender sender(rig);
        sender.waitUntilIdle();
        VERIFY_CONTAINS(qt(sender.problems()["lost"].text()), "/no/such.pem cannot be read");
    }
};

SIGNALBOX_TEST(CredentialsTest);
#include "credentials_test.moc"
