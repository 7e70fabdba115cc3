#include "signalbox/core/text.h"
#include "signalbox/yaml/yaml_node.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/program.h"
#include "tests/support/receiver.h"
#include "tests/support/test_main.h"
#include "tests/system/served_database.h"

#include <QMessageAuthenticationCode>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// Custom sources, and the recipes for senders.
class CustomSourceTest : public QObject {
    Q_OBJECT

    static std::string recipe(const QString& name) {
        return fileContent(SIGNALBOX_SOURCE_DIR "/resources/recipes/" + name + ".yaml").toStdString();
    }
    static std::string source(const std::string& settings) {
        return "sources:\n  s: {kind: custom, secret: ['${env:OLD}', '${env:NEW}'], " + settings + "}\n";
    }
    static QByteArray mac(const QByteArray& body, const QByteArray& key,
                          QCryptographicHash::Algorithm by = QCryptographicHash::Sha256) {
        return QMessageAuthenticationCode::hash(body, key, by);
    }
    static QString stored(const TestDatabase& database, const std::string& what = "concat_ws(' ', name, dedupe_key)") {
        return database.text("select string_agg(" + what + ", ', ' order by seq) from signalbox.events");
    }

    /// The real one, which sends to the source of a database.
    class Alertmanager {
    public:
        explicit Alertmanager(const ServedDatabase& database) {
            const QString config =
                writtenFile(m_folder.filePath("alertmanager.yml"),
                            "route: {receiver: signalbox, group_by: [alertname], group_wait: 0s, group_interval: 1s, "
                            "repeat_interval: 1s}\n"
                            "receivers:\n  - name: signalbox\n    webhook_configs:\n"
                            "      - http_config: {authorization: {credentials: am-token}}\n"
                            "        url: http://127.0.0.1:" +
                                QByteArray::number(database.server.port()) + "/v1/sources/alertmanager\n");
            m_program
                .emplace("prometheus-alertmanager",
                         QStringList{
                             "--config.file=" + config, "--storage.path=" + m_folder.path(),
                             "--cluster.listen-address=", "--web.listen-address=127.0.0.1:" + QString::number(m_port)})
                .awaitLog("(Listening on)");
        }

        void post(const QByteArray& alerts) const {
            if (httpPost(m_port, "/api/v2/alerts", '[' + alerts + ']').status != 200)
                throw Error("Alertmanager has refused the alerts");
        }
        /// Each firing of a name has the same startsAt, and so the same dedupe key.
        void tell(const char* name, bool isFiring) const {
            post(Json{{"labels", Json{{"alertname", name}}},
                      {"startsAt", "2020-01-01T00:00:00Z"},
                      {"endsAt", isFiring ? "2100-01-01T00:00:00Z" : "2020-01-01T01:00:00Z"}}
                     .dump()
                     .c_str());
        }

    private:
        QTemporaryDir m_folder;
        int m_port = unusedPort();
        std::optional<Program> m_program;
    };

private slots:
    void initTestCase() {
        qputenv("OLD", "ana:old");
        qputenv("NEW", "ana:new");
    }

    void eachWayOfAuthenticationTakesEitherSecretAndNoOther() {
        using Proof = std::function<QByteArray(const QByteArray&)>;
        const std::vector<std::tuple<std::string, QByteArray, Proof>> ways{
            {"bearer", "Authorization", [](auto& key) { return "bearer " + key; }},
            {"basic", "Authorization", [](auto& key) { return "Basic " + key.toBase64(); }},
            {"{header: X-Token}", "X-Token", [](auto& key) { return key; }},
            {"{hmac: sha1, header: X-Sig, prefix: sha1=}", "X-Sig",
             [](auto& key) { return "sha1=" + mac("{}", key, QCryptographicHash::Sha1).toHex().toUpper(); }},
            {"{hmac: sha512, header: X-Sig, encoding: base64}", "X-Sig",
             [](auto& key) { return mac("{}", key, QCryptographicHash::Sha512).toBase64(); }}};
        const ServedDatabase database;
        for (const auto& [auth, header, proof] : ways) {
            applyText(database, source("auth: " + auth));
            QCOMPARE(database.post("/v1/sources/s", "{}", {{header, proof("ana:old")}}).status, 200);
            QCOMPARE(database.post("/v1/sources/s", "{}", {{header, proof("ana:new")}}).status, 200);
            QCOMPARE(database.post("/v1/sources/s", "{}", {{header, proof("ana:ne")}}).status, 401);
            QCOMPARE(database.post("/v1/sources/s", "{}").status, 401);
        }
        QCOMPARE(database.count("events where name = 's.event'"), 10);
        VERIFY_CONTAINS(database.get("/metrics").body, "signalbox_source_refusals_total{source=\"s\"} 10");
    }

    void aSplitIsAllOrNoneAndOmitGoesThroughLists() {
        const ServedDatabase database;
        applyText(database, source("auth: bearer, split: a.items, event: '{{item.t}}', dedupe_key: "
                                   "'{{body.b}}:{{item.id}}', omit: [lines.blob, t]") +
                                "events:\n  s.y: {schema: {required: [id, lines]}}\n");
        const auto post = [&](const QByteArray& items) {
            return database.post("/v1/sources/s", R"({"b": 7, "a": {"items": [)" + items + "]}}",
                                 {{"Authorization", "Bearer ana:new"}});
        };
        const QByteArray good = R"({"t": "x", "id": 1, "lines": [{"blob": 1, "n": 2}]})";
        VERIFY_CONTAINS(post(good + R"(, {"t": "y", "id": 2})")["reason"], "at item 1");
        VERIFY_CONTAINS(post(good + R"(, {"t": "x"})")["reason"], "at item 1: it has no dedupe key");
        QCOMPARE(post("").status, 200);
        QCOMPARE(database.count("events"), 0);
        QCOMPARE(post(good + ',' + good + R"(, {"t": "x", "id": 2})").status, 200);
        QCOMPARE(stored(database, "concat_ws(' ', name, dedupe_key, payload)"),
                 R"(s.x 7:1 {"id": 1, "lines": [{"n": 2}]}, s.x 7:2 {"id": 2})");
    }

    void aFormBecomesAnObject() {
        const ServedDatabase database;
        applyText(database, source("auth: bearer, event: '{{body.Status}}'"));
        const Headers headers{{"Authorization", "Bearer ana:new"},
                              {"Content-Type", "application/x-www-form-urlencoded"}};
        database.post("/v1/sources/s", "Status=sent&Body=a+%26+%00b", headers);
        database.post("/v1/sources/s", R"({"Status": "json", "Body": "c"})", headers);
        QCOMPARE(stored(database, "name || ' ' || (payload ->> 'Body')"), "s.sent a & \uFFFDb, s.json c");
    }

    void settingsThatCannotWorkAreRefused() {
        const TestDatabase database;
        const auto refusal = [&](const std::string& settings) {
            return errorOf<InvalidInput>([&] { applyText(database, source(settings)); });
        };
        VERIFY_CONTAINS(refusal("event: a"), "needs \"auth\"");
        VERIFY_CONTAINS(refusal("auth: {hmac: md5, header: X}"), "hmac cannot be");
        VERIFY_CONTAINS(refusal("auth: bearer, event: '{{item.t}}'"), "no \"item\"");
        VERIFY_CONTAINS(refusal("auth: bearer, event: '{{headers.X-Topic}}'"), "{{headers.x-topic}}");
        VERIFY_CONTAINS(refusal("auth: bearer, dedupe_key: '{{headers.authorization}}'"), "credentials");
        VERIFY_CONTAINS(refusal("auth: bearer, dedupe_key: id"), "needs a placeholder");
        VERIFY_CONTAINS(refusal("auth: bearer, split: a, dedupe_key: '{{body.id}}'"),
                        "each item would repeat the first");
    }

    void theRecipesForShopifyGitLabAndSvixTakeTheirDeliveries() {
        const ServedDatabase database;
        const QByteArray body = R"({"object_kind": "push", "id": "p1"})";
        qputenv("SHOPIFY_SECRET", "shpss");
        applyText(database, recipe("shopify"));
        database.post("/v1/sources/shopify", body,
                      {{"X-Shopify-Hmac-Sha256", mac(body, "shpss").toBase64()},
                       {"X-Shopify-Topic", "orders/create"},
                       {"X-Shopify-Webhook-Id", "w1"}});

        qputenv("GITLAB_WEBHOOK_TOKEN", "glt");
        applyText(database, recipe("gitlab"));
        database.post("/v1/sources/gitlab", body, {{"X-Gitlab-Token", "glt"}, {"Idempotency-Key", "i1"}});

        qputenv("SVIX_SECRET", "whsec_" + QByteArray("svix").toBase64());
        applyText(database, recipe("svix"));
        const QByteArray time = QByteArray::number(QDateTime::currentSecsSinceEpoch());
        database.post("/v1/sources/svix", body,
                      {{"svix-id", "m1"},
                       {"svix-timestamp", time},
                       {"svix-signature", "v1," + mac("m1." + time + '.' + body, "svix").toBase64()}});
        QCOMPARE(stored(database), "shopify.orders/create w1, gitlab.push i1, svix.event m1");
    }

    void aStormFromARealAlertmanagerArrivesAsOneMessage() {
        const ServedDatabase database;
        Receiver slack;
        qputenv("ALERTMANAGER_TOKEN", "am-token");
        applyText(database,
                  toYaml({{"sources", readYaml(recipe("alertmanager")).toJson()["sources"]}}) +
                      "channels:\n  ops: {kind: slack, url: " + slack.url() +
                      "}\n"
                      "routes:\n  storms:\n    event: alertmanager.firing\n    to: [ops]\n"
                      "    digest: {window: 5m, by: '{{event.payload.labels.alertname}}'}\n"
                      "    message: '{{count}} alerts: {{#events}}{{payload.labels.instance}} {{/events}}'\n");
        const Alertmanager alertmanager(database);

        QByteArrayList alerts;
        for (int host = 1; host <= 300; ++host)
            alerts.append(Json{{"labels", Json{{"alertname", "DiskFull"}, {"instance", "h" + std::to_string(host)}}}}
                              .dump()
                              .c_str());
        alertmanager.post(alerts.join(','));
        QVERIFY(eventually([&] { return database.count("events") == 300 && database.count("dedupe_hits") >= 300; }));
        Worker(database).drain();
        database.query("select signalbox.restart_timers(false)");
        QCOMPARE(database.count("effects where status = 'pending' and due_at > signalbox.now()"), 300);

        database.advanceClock(6min);
        Worker(database).drain();
        QCOMPARE(slack.count(), 1);
        const QString text = QString::fromStdString(Json::parse(slack.requests()[0].body)["text"].text());
        QVERIFY(text.startsWith("300 alerts: h") && text.count('h') == 300);
        QCOMPARE(database.count("effects where status = 'delivered'"), 300);
    }

    void theRecipeFollowsARealAlertmanagerThroughFlapsAMuteAndAPagerThatIsDown() {
        const ServedDatabase database;
        Receiver pager;
        qputenv("ALERTMANAGER_TOKEN", "am-token");
        qputenv("PAGER_URL", pager.url().c_str());
        applyText(database, recipe("alertmanager"));
        const Alertmanager alertmanager(database);
        int told = 0;
        const auto tell = [&](const char* name, bool isFiring) {
            alertmanager.tell(name, isFiring);
            ++told;
            QVERIFY(eventually([&] { return database.count("events where name like 'alertmanager.%'") == told; }));
            Worker(database).drain();
        };
        const auto paged = [&] {
            std::vector<std::string> messages;
            for (const ReceivedRequest& request : pager.requests())
                messages.push_back(Json::parse(request.body)["message"].text());
            return QString::fromStdString(joined(messages));
        };

        for (const bool isFiring : {true, false, true, false})
            tell("Flap", isFiring);
        QCOMPARE(paged(), "Firing: Flap, Over: Flap, Firing: Flap, Over: Flap");

        DeliveryActions(database, "ana").mute("pager", {1h, "works"});
        tell("Lasting", true);
        const int repeats = database.count("dedupe_hits");
        QVERIFY(eventually([&] { return database.count("dedupe_hits") > repeats; }));
        QCOMPARE(pager.count(), 4);
        database.advanceClock(2h);
        Worker(database).drain();
        QVERIFY(paged().endsWith("Over: Flap, Firing: Lasting"));

        pager.answerAlways({503, "down", {{"Retry-After", "3600"}}});
        tell("Unheard", true);
        database.advanceClock(6min);
        Worker(database).drain();
        tell("Unheard", false);
        QCOMPARE(database.text("select string_agg(message, ', ' order by effect_id) from signalbox.inbox_messages"),
                 "Firing: Unheard, Over: Unheard");
        QCOMPARE(database.count("effects where status = 'pending'"), 0);
    }
};

SIGNALBOX_TEST(CustomSourceTest);
#include "custom_source_test.moc"
