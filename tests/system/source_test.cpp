#include "signalbox/core/errors.h"
#include "signalbox/sources/source_settings.h"
#include "tests/support/program.h"
#include "tests/support/test_main.h"
#include "tests/system/served_database.h"

#include <QMessageAuthenticationCode>
#include <QTest>

#include <list>

using namespace signalbox;
using namespace signalbox::test;

/// Signatures are made with Qt's HMAC, and checked with OpenSSL's.
class SourceTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    const QByteArray m_body = R"({"id":"d1","event_id":"d1","type":"paid","event":{"type":"paid"},"note":"a+b é"})";

    static QByteArray secretOf(const QByteArray& key) { return "whsec_" + key.toBase64(); }

    void define(const TestDatabase& database, const QString& kind, const QByteArrayList& keys) const {
        Json references;
        for (const QByteArray& key : keys)
            references.push("${file:" + writtenFile(m_folder.filePath(key), secretOf(key) + '\n').toStdString() + '}');
        database.query("insert into signalbox.sources values ('shop', $1, $2)", kind.toStdString(),
                       compileSource({{"kind", kind.toStdString()}, {"secret", references}}));
    }

    static Headers signedBy(const QString& kind, const QByteArray& key, const QByteArray& body, int age = 0) {
        const QByteArray time = QByteArray::number(QDateTime::currentSecsSinceEpoch() - age);
        const auto hmac = [&](const QByteArray& content) {
            return QMessageAuthenticationCode::hash(content, kind == "standard" ? key : secretOf(key),
                                                    QCryptographicHash::Sha256);
        };
        if (kind == "github")
            return {{"X-Hub-Signature-256", "sha256=" + hmac(body).toHex()},
                    {"X-GitHub-Delivery", "d1"},
                    {"X-GitHub-Event", "paid"}};
        if (kind == "stripe")
            return {{"Stripe-Signature", "t=" + time + ",v1=00,v1=" + hmac(time + '.' + body).toHex() + ",v0=11"}};
        if (kind == "slack")
            return {{"X-Slack-Signature", "v0=" + hmac("v0:" + time + ':' + body).toHex()},
                    {"X-Slack-Request-Timestamp", time}};
        return {{"webhook-id", "d1"},
                {"webhook-timestamp", time},
                {"webhook-signature", "v1,AAAA v1," + hmac("d1." + time + '.' + body).toBase64()}};
    }

private slots:
    void deliveriesThatComeTogetherShareACommitButNotTheirFate() {
        const TestDatabase database;
        define(database, "stripe", {"key"});
        const Server server(database, {.listen = "127.0.0.1:0", .spool = m_folder.filePath("spool").toStdString()});
        // The first waits for its schema, and the others gather behind it.
        const auto blocker = database.connection();
        Transaction blocking(*blocker);
        blocker->script("lock signalbox.event_definitions");
        std::list<HttpClient> clients;
        for (int n = 0; n < 20; ++n) {
            const QByteArray body =
                n == 2 ? "{" : QString(R"({"type": "paid", "id": "d%1"})").arg(std::min(n, 18)).toUtf8();
            clients.emplace_back(server.port())
                .send(HttpClient::message("POST", "/v1/sources/shop", body,
                                          signedBy("stripe", n == 1 ? "forged" : "key", body)));
        }
        database.waitUntilBlocked();
        QCOMPARE(httpGet(server.port(), "/healthz").status, 200);
        blocking.commit();
        for (int n = 0; HttpClient & client : clients) {
            const HttpReply reply = client.reply();
            QCOMPARE(reply.status, n == 1 ? 401 : n == 2 ? 202 : 200);
            if (reply.status == 200)
                QCOMPARE(
                    database.text("select dedupe_key from signalbox.events where id = $1", reply["id"].toStdString()),
                    "d" + QString::number(std::min(n, 18)));
            ++n;
        }
        QCOMPARE(database.count("events where name = 'shop.paid'"), 17);
        QVERIFY(database.number("select count(distinct xmin::text) from signalbox.event_log") < 10);
    }

    void onlySignedDeliveriesGoInAndEachOnce_data() {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"github", "stripe", "slack", "standard"})
            QTest::newRow(kind) << QString(kind);
    }

    void onlySignedDeliveriesGoInAndEachOnce() {
        QFETCH(QString, kind);
        const ServedDatabase database({.listen = {}, .token = "not-needed"});
        define(database, kind, {"old", "new"});
        const auto post = [&](const Headers& headers) { return database.post("/v1/sources/shop", m_body, headers); };
        QCOMPARE(post({}).status, 401);
        QCOMPARE(post(signedBy(kind, "other", m_body)).status, 401);
        QCOMPARE(post(signedBy(kind, "new", m_body + ' ')).status, 401);
        if (kind != "github") {
            VERIFY_CONTAINS(post(signedBy(kind, "new", m_body, 360))["detail"], "300 s");
            VERIFY_CONTAINS(post(signedBy(kind, "new", m_body, -360))["detail"], "300 s");
        }
        QCOMPARE(database.count("events"), 0);

        const HttpReply first = post(signedBy(kind, "old", m_body, 240));
        QCOMPARE(first.status, 200);
        QCOMPARE(post(signedBy(kind, "new", m_body)).body, first.body);
        QCOMPARE(database.text("select string_agg(name || ' ' || dedupe_key, '') from signalbox.events"),
                 "shop.paid d1");
        QCOMPARE(database.count("dedupe_hits"), 1);
        QCOMPARE(database.text("select signalbox.dedupe_window('shop.paid') >= interval '96 hours'"), "t");
    }

    void githubMayPostAForm() {
        const ServedDatabase database;
        define(database, "github", {"key"});
        const QByteArray form = "payload=" + m_body.toPercentEncoding().replace("%20", "+");
        Headers headers = signedBy("github", "key", form);
        headers.insert({{"Content-Type", "application/x-www-form-urlencoded"}, {"Host", "tunnel.example"}});
        QCOMPARE(database.post("/v1/sources/shop", form, headers).status, 200);
        QCOMPARE(database.text("select payload ->> 'note' from signalbox.events"), "a+b é");
    }

    void slacksChallengeIsEchoedOnlyIfSigned() {
        const ServedDatabase database;
        define(database, "slack", {"key"});
        const QByteArray body = R"({"type":"url_verification","challenge":"3eZb"})";
        QCOMPARE(database.post("/v1/sources/shop", body, signedBy("slack", "key", body))["challenge"], "3eZb");
        QCOMPARE(database.post("/v1/sources/shop", body, signedBy("slack", "other", body)).status, 401);
        QCOMPARE(database.count("events"), 0);
    }

    void slacksVerificationTokenIsNotStored() {
        const ServedDatabase database;
        define(database, "slack", {"key"});
        const QByteArray body = R"({"token":"hunter2","event_id":"1","event":{"type":"a"}})";
        QCOMPARE(database.post("/v1/sources/shop", body, signedBy("slack", "key", body)).status, 200);
        QCOMPARE(database.count("events where payload ? 'event' and not payload ? 'token'"), 1);
    }

    void withoutItsSecretTheProviderIsAskedToRetry() {
        const ServedDatabase database;
        define(database, "stripe", {"gone"});
        QVERIFY(QFile::remove(m_folder.filePath("gone")));
        QCOMPARE(database.post("/v1/sources/shop", m_body, signedBy("stripe", "gone", m_body)).status, 503);
    }

    void aMistakeInTheSettingsNamesItsKey() {
        const auto mistake = [](const Json& source) -> QString {
            try {
                return QString::fromStdString(compileSource(source).dump());
            } catch (const InvalidInput& error) {
                return QString::fromStdString(error.field() + ": " + error.what());
            }
        };
        VERIFY_CONTAINS(mistake({{"kind", "gihub"}, {"secret", "${env:A}"}}),
                        "kind: unknown source kind \"gihub\"; did you mean \"github\"");
        VERIFY_CONTAINS(mistake({{"kind", "github"}, {"secert", "${env:A}"}}), "secert: unknown key");
        VERIFY_CONTAINS(mistake({{"kind", "github"}}), "secret: ");
        const QString plain = mistake({{"kind", "github"}, {"secret", "hunter2"}});
        QVERIFY2(plain.startsWith("secret: ") && !plain.contains("hunter2"), qPrintable(plain));
    }
};

SIGNALBOX_TEST(SourceTest);
#include "source_test.moc"
