#include "signalbox/core/errors.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/test_main.h"

#include <QTest>

#include <QProcess>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// Debian's aiosmtpd, run by smtp_server.py.
class SmtpServer {
public:
    explicit SmtpServer(const std::string& scheme = "smtp") {
        m_process.start("/usr/bin/python3",
                        {SIGNALBOX_SOURCE_DIR "/tests/engine/channels/smtp_server.py",
                         qt(m_certificate.certificateFile()), qt(m_certificate.keyFile()), qt(scheme)});
        while (!m_process.canReadLine()) {
            if (!m_process.waitForReadyRead(60'000))
                throw std::runtime_error("aiosmtpd did not start: " + m_process.readAllStandardError().toStdString());
        }
        m_url = scheme + "://127.0.0.1:" + m_process.readLine().trimmed().toStdString();
    }
    ~SmtpServer() { stop(); }

    void stop() {
        m_process.kill();
        m_process.waitForFinished();
    }

    Json channel(const std::string& recipient) const {
        return {{"kind", "email"},
                {"url", m_url},
                {"ca_file", m_certificate.certificateFile()},
                {"username", "signalbox"},
                {"password", "${env:SMTP_PASSWORD}"},
                {"from", "Bücher & Co <signalbox@example.org>"},
                {"to", recipient + "@example.org"},
                {"retry", "1h"}};
    }

    /// Those that have come since the last call.
    std::vector<Json> takeMails() {
        std::vector<Json> mails;
        while (m_process.waitForReadyRead(1)) {
        }
        while (m_process.canReadLine())
            mails.push_back(Json::parse(m_process.readLine().toStdString()));
        return mails;
    }

private:
    TestCertificate m_certificate;
    QProcess m_process;
    std::string m_url;
};

class EmailTest : public QObject {
    Q_OBJECT

    std::optional<SmtpServer> m_server;

private slots:
    void initTestCase() { m_server.emplace(); }
    void init() { qputenv("SMTP_PASSWORD", "correct horse"); }

    void eachAnswerHasItsOutcome_data() {
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<int>("mails");
        QTest::addColumn<QString>("evidence");
        QTest::newRow("ops") << "delivered" << 1 << "queued as 4711";
        QTest::newRow("busy") << "not_sent" << 0 << "451 try later";
        QTest::newRow("full") << "not_sent" << 1 << "452 mailbox full";
        QTest::newRow("drop-early") << "not_sent" << 0 << "nothing was sent";
        QTest::newRow("silent-early") << "not_sent" << 0 << "timed out";
        QTest::newRow("silent-before-text") << "not_sent" << 0 << "timed out";
        QTest::newRow("unknown") << "rejected" << 0 << "550 no such user";
        QTest::newRow("spam") << "rejected" << 1 << "554 looks like spam";
        QTest::newRow("drop") << "unclear" << 1 << "no answer came";
        QTest::newRow("silent") << "unclear" << 1 << "no answer came";
    }
    void eachAnswerHasItsOutcome() {
        const std::string recipient = QTest::currentDataTag();
        const DeliveryRig rig;
        rig.addChannel("mail", m_server->channel(recipient),
                       {{"timeout", recipient.starts_with("silent") ? "2s" : "30s"}});
        const std::string key = rig.queue("mail");
        rig.deliver();
        QTEST(static_cast<int>(m_server->takeMails().size()), "mails");
        QTEST(rig.outcomes(key), "outcome");
        QFETCH(QString, evidence);
        VERIFY_CONTAINS(rig.text("select coalesce(error, reply) from signalbox.attempts"), evidence);
    }

    void aWrongPasswordABadCertificateOrNoServerSendsNothing() {
        const DeliveryRig rig;
        const TestCertificate another;
        qputenv("WRONG_PASSWORD", "battery staple");
        rig.addChannel("login", m_server->channel("ops"), {{"password", "${env:WRONG_PASSWORD}"}});
        rig.addChannel("tls", m_server->channel("ops"), {{"ca_file", another.certificateFile()}});
        rig.addChannel("gone", m_server->channel("ops"), {{"url", "smtp://127.0.0.1:" + std::to_string(unusedPort())}});
        const std::string login = rig.queue("login"), tls = rig.queue("tls"), gone = rig.queue("gone");
        rig.deliver();
        QCOMPARE(rig.outcomes(login) + ' ' + rig.outcomes(tls) + ' ' + rig.outcomes(gone),
                 "rejected not_sent not_sent");
        VERIFY_CONTAINS(rig.reason(tls), "certificate");
        QVERIFY(m_server->takeMails().empty());
    }

    void eventTextStaysText() {
        const DeliveryRig rig;
        rig.addChannel("mail", m_server->channel("ops"),
                       {{"to", Json::array({"ops@example.org", "Zoë <zoe@example.org>"})},
                        {"subject", "Alert: {{event.payload.text}}"},
                        {"headers", Json{{"X-Team", "billing"}}}});
        const std::string text =
            "Grüße 🎉 =?UTF-8?B?eA==?= 12345678901234567890123.10\r\nBcc: x@example.org\r\n.\r\nQUIT";
        const std::string key = rig.queueText("mail", text);
        rig.deliver();
        const std::vector<Json> mails = m_server->takeMails();
        QCOMPARE(mails.size(), 1U);
        const Json& headers = mails[0]["headers"];
        QCOMPARE(mails[0]["to"].dump(), R"(["ops@example.org","zoe@example.org"])");
        QCOMPARE(mails[0]["text"].text(), text);
        QCOMPARE(headers["subject"].text(),
                 "Alert: Grüße 🎉 =?UTF-8?B?eA==?= 12345678901234567890123.10  Bcc: x@example.org  .  QUIT");
        QVERIFY(!headers.find("bcc"));
        QCOMPARE(headers["from"].text(), "Bücher & Co <signalbox@example.org>");
        QCOMPARE(headers["x-team"].text(), "billing");
        QCOMPARE(headers["message-id"].text(), rig.actions().preview(key).idValue);
    }

    void copiesGoOutAndABccStaysHidden_data() {
        QTest::addColumn<QString>("scheme");
        QTest::newRow("STARTTLS") << "smtp";
        QTest::newRow("TLS from the start") << "smtps";
    }

    void copiesGoOutAndABccStaysHidden() {
        QFETCH(QString, scheme);
        SmtpServer server(scheme.toStdString());
        const DeliveryRig rig;
        rig.addChannel("mail", server.channel("ops"),
                       {{"from", "Signalbox <a@example.org>"},
                        {"to", "{{event.payload.name}} <{{event.payload.email}}>"},
                        {"cc", Json::array({"team@example.org", "{{#event.payload.cc}}{{.}}{{/event.payload.cc}}"})},
                        {"bcc", "books@example.org"},
                        {"headers", Json{{"Bcc", "audit@example.org, \"Law, Inc\" <law@example.org>"},
                                         {"Reply-To", "Jürgen <j@example.org>"}}}});
        rig.queue("mail", R"({"name": "Eve, x@evil.example\r\nBcc: y", "email": "eve@example.org"})");
        rig.deliver();

        const Json mail = server.takeMails().at(0);
        QCOMPARE(mail["to"].dump(),
                 R"(["eve@example.org","team@example.org","books@example.org","audit@example.org","law@example.org"])");
        QVERIFY(!mail["headers"].find("bcc") && !qt(mail["raw"].text()).contains("audit@"));
        QCOMPARE(mail["headers"]["to"].text(), R"("Eve, x@evil.example  Bcc: y" <eve@example.org>)");
        VERIFY_CONTAINS(qt(mail["raw"].text()), "From: Signalbox <a@example.org>\r\n");
        VERIFY_CONTAINS(qt(mail["raw"].text()), "Reply-To: =?UTF-8?B?SsO8cmdlbg==?= <j@example.org>\r\n");
    }

    void onePlaceholderIsOneAddressAndABadOneCountsNothingAgainstTheChannel() {
        const DeliveryRig rig;
        rig.addChannel("mail", m_server->channel("ops"), {{"to", "{{event.payload.to}}"}, {"pause_after", 1}});
        for (const char* to : {R"("a@example.org, b@example.org")", R"(["a@example.org"])", R"("")",
                               R"("unknown@example.org")", R"("c@example.org")"})
            rig.queue("mail", R"({"to": )" + std::string(to) + '}');
        rig.deliver();
        QCOMPARE(rig.withStatus("failed"), 4);
        QCOMPARE(rig.channel("paused", "mail"), "f");
        QCOMPARE(m_server->takeMails().at(0)["to"].dump(), R"(["c@example.org"])");
    }

    void aRecipientWithALineBreakIsRefusedAlsoFromASecret() {
        const DeliveryRig rig;
        const std::string recipient = "ops@example.org>\r\nRCPT TO:<x@example.org";
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] {
                            rig.addChannel("mail", m_server->channel("ops"), {{"to", recipient}});
                        }),
                        "line break");
        qputenv("RECIPIENT", recipient.c_str());
        rig.addChannel("mail", m_server->channel("ops"), {{"to", "${env:RECIPIENT}"}});
        rig.queue("mail");
        Sender sender(rig);
        sender.waitUntilIdle();
        VERIFY_CONTAINS(qt(sender.problems()["mail"].text()), "line break");
        QCOMPARE(rig.count("attempts"), 0);
    }

    void silenceAfterTheFinalDotHoldsUpNoOtherChannel() {
        const DeliveryRig rig;
        SmtpServer server;
        Receiver receiver;
        rig.addChannel("mail", server.channel("silent"), {{"timeout", "5m"}});
        rig.addChannel("other-mail", server.channel("ops"));
        rig.addWebhook("hook", receiver.url());
        const std::string stalled = rig.queue("mail");
        const Sender sender(rig);
        const auto hangUp = qScopeGuard([&] { server.stop(); });
        QVERIFY(eventually([&] { return !server.takeMails().empty(); }));
        rig.queue("hook");
        rig.queue("other-mail");
        QVERIFY(eventually([&] { return rig.withStatus("delivered") == 2; }));
        QCOMPARE(rig.status(stalled), "pending");
    }
};

SIGNALBOX_TEST(EmailTest);
#include "email_test.moc"
