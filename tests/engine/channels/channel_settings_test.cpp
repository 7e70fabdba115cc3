#include "signalbox/channels/channel_settings.h"
#include "signalbox/channels/standard_webhooks.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/hashes.h"
#include "signalbox/yaml/yaml_node.h"
#include "tests/support/test_database.h"
#include "tests/support/test_main.h"

#include <QTest>

using namespace signalbox;
using namespace signalbox::test;

class ChannelSettingsTest : public QObject {
    Q_OBJECT

    /// Single quotes stand for double ones.
    static Json compiled(QString members) {
        return compileChannel(Json::parse("{" + members.replace('\'', '"').toStdString() + "}"));
    }

private slots:
    void defaultsAreTheProviders() {
        QCOMPARE(compiled("'kind': 'slack', 'url': '${env:URL}'")["rate_limit"].text(), "1/1s");
        const Json hook = compiled("'kind': 'webhook', 'url': '${env:URL}', 'timeout': '2000ms', 'rate_limit': '20/m'");
        QCOMPARE(hook["timeout"].text() + hook["lease"].text() + hook["rate_limit"].text(), "2s30s20/1m");
    }

    void everyKindCompilesFromItsOwnExamples() {
        const std::vector<ChannelKindDescription> kinds = channelKindDescriptions();
        QCOMPARE(kinds.size(), 7U);
        for (const ChannelKindDescription& kind : kinds) {
            Json channel{{"kind", kind.name}};
            for (const SettingDescription& setting : kind.settings) {
                const bool isList = setting.example.starts_with('[');
                if (setting.type == SettingDescription::Type::Structure)
                    channel.set(setting.name, readYaml(setting.example).toJson());
                else if (setting.type != SettingDescription::Type::Map)
                    channel.set(setting.name,
                                isList ? setting.example.substr(1, setting.example.size() - 2) : setting.example);
            }
            QVERIFY(compileChannel(channel).find("lease"));
        }
    }

    void aMistakeNamesItsKeyAndNoSecret_data() {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QString& members, const char* field, const char* cause) {
            QTest::addRow("%s: %s", field, cause) << members << field << cause;
        };
        const QString hook = "'kind': 'webhook', 'url': 'https://example.org', ";
        const QString mail =
            "'kind': 'email', 'url': 'smtp://example.org', 'from': 'a@example.org', 'to': 'b@example.org', ";
        row("", "kind", "one of webhook");
        row("'kind': 'slak'", "kind", "\"slack\"");
        row("'kind': 'webhook'", "url", "needs url");
        row("'kind': 'in_app', 'url': 'x'", "url", "no setting");
        row(hook + "'timeot': '1s'", "timeot", "\"timeout\"");
        row(hook + "'url': 'file:///hunter2'", "url", "https://");
        row(hook + "'url': 'https://a:hunter2@example.org'", "url", "password");
        row(hook + "'url': 'https://a:hunter2@${env:HOST}/'", "url", "contains a password");
        row("'kind': 'slack', 'url': 'https://example.org/services/hunter2'", "url", "is a secret");
        row(hook + "'url': '${URL}'", "url", "${env:NAME}");
        row(hook + "'secret': 'whsec_hunter2'", "secret", "${file:PATH}");
        row(hook + "'timeout': '0s'", "timeout", "between");
        row(hook + "'concurrency': 1.5", "concurrency", "whole number");
        row(hook + "'concurrency': 0", "concurrency", "between");
        row(hook + "'rate_limit': '0/s'", "rate_limit", "20/m");
        row(hook + "'retry': ['1s', 'soon']", "retry", "soon");
        row(hook + "'idempotent': 'maybe'", "idempotent", "true or false");
        row(hook + "'status_codes': {'99': 'delivered'}", "status_codes", "\"99\"");
        row(hook + "'status_codes': {'409': 'deliverd'}", "status_codes", "\"delivered\"");
        row(hook + "'headers': {'X-A': 'b\\r\\nX-B: c'}", "headers", "line break");
        row(hook + "'headers': {'Expect': '100-continue'}", "headers", "cannot be replaced");
        row(hook + "'headers': {'Authorization': 'Bearer hunter2'}", "headers", "secret");
        row("'kind': 'telegram', 'chat_id': 1, 'token': 'hunter2'", "token", "${env:NAME}");
        row(mail + "'to': 'a@example.org, b@example.org'", "to", "one each");
        row(mail + "'to': []", "to", "needs to");
        row(mail + "'username': 'a', 'password': 'hunter2'", "password", "${env:NAME}");
        row(mail + "'username': 'a', 'password': '${env:P}', 'tls': false", "tls", "only sent over TLS");
        row(mail + "'subject': '{{event'", "subject", "not closed");
    }
    void aMistakeNamesItsKeyAndNoSecret() {
        QFETCH(QString, members);
        QFETCH(QString, cause);
        try {
            compiled(members);
            QFAIL("it was accepted");
        } catch (const InvalidInput& error) {
            QTEST(QString::fromStdString(error.field()), "field");
            VERIFY_CONTAINS(error.what(), cause);
            QVERIFY(!QString(error.what()).contains("hunter2"));
        }
    }

    // The example that the Standard Webhooks libraries test against.
    void theSignatureIsThatOfTheReferenceLibraries() {
        const std::string key = standardWebhookKey("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw");
        QCOMPARE(standardWebhookSignature(key, "msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", "{\"test\": 2432232314}"),
                 "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
    }

    void signingKeysOfEveryLengthAreDecoded() {
        for (QByteArray key = "\xFB"; key.size() < 70; key += static_cast<char>(key.size() * 37)) {
            QCOMPARE(standardWebhookKey("whsec_" + key.toBase64().toStdString()), key.toStdString());
            QCOMPARE(standardWebhookKey(key.toBase64(QByteArray::OmitTrailingEquals).toStdString()), key.toStdString());
        }
        for (const char* secret : {"whsec_", "whsec_a", "whsec_not base64!"})
            VERIFY_CONTAINS(errorOf<InvalidInput>([&] { standardWebhookKey(secret); }), "base64");
    }
};

SIGNALBOX_TEST(ChannelSettingsTest);
#include "channel_settings_test.moc"
