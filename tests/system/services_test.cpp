#include "signalbox/core/hashes.h"
#include "signalbox/core/text.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"
#include "tests/system/served_database.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// What other services and their specifications do, beyond the usual case.
class ServicesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        qputenv("SECRET", "s3cret");
        qputenv("GITLAB_WEBHOOK_TOKEN", "s3cret");
    }

    void gitLabsSystemHooksAreEventsToo() {
        const ServedDatabase served;
        applyText(served, fileContent(SIGNALBOX_SOURCE_DIR "/resources/recipes/gitlab.yaml").toStdString());
        for (const QByteArray body :
             {R"({"event_name": "project_create"})", R"({"object_kind": "push", "event_name": "other"})"})
            QCOMPARE(served.post("/v1/sources/gitlab", body, {{"X-Gitlab-Token", "s3cret"}, {"Idempotency-Key", "k"}})
                         .status,
                     200);
        QCOMPARE(served.text("select string_agg(name, ' ' order by seq) from signalbox.events"),
                 "gitlab.project_create gitlab.push");
    }

    void slacksFormsAreEventsAndGetAnEmptyAnswer() {
        const ServedDatabase served;
        applyText(served, "sources: {slack: {kind: slack, secret: '${env:SECRET}'}}");
        const QByteArray action =
            "payload=" +
            QByteArray(R"({"type": "block_actions", "trigger_id": "1.2", "token": "old"})").toPercentEncoding();
        for (const QByteArray& form : {action, action, QByteArray("command=%2Fpage&text=a+b&trigger_id=3.4&token=old"),
                                       QByteArray("ssl_check=1&token=old")}) {
            const std::string time = std::to_string(QDateTime::currentSecsSinceEpoch());
            const HttpReply reply =
                served.post("/v1/sources/slack", form,
                            {{"Content-Type", "application/x-www-form-urlencoded"},
                             {"X-Slack-Request-Timestamp", time.c_str()},
                             {"X-Slack-Signature",
                              ("v0=" + toHex(hmacSha256("s3cret", "v0:" + time + ':' + form.toStdString()))).c_str()}});
            QCOMPARE(QByteArray::number(reply.status) + reply.body, "200");
        }
        QCOMPARE(served.text("select string_agg(concat_ws(' ', name, payload ->> 'text', payload ->> 'token'), ', ' "
                             "order by seq) from signalbox.events"),
                 "slack.block_actions, slack.slash_command a b");
    }

    void aReplacedCaFileIsUsed() {
        const TestDatabase database;
        const TestCertificate former;
        const TestCertificate present;
        const Receiver receiver(&present);
        applyText(database, "channels: {hook: {kind: webhook, pause_after: 0, retry: [" +
                                joined(std::vector<std::string>(40, "500ms")) + "], ca_file: '" +
                                former.certificateFile() + "', url: '" + receiver.url() +
                                "'}}\nroutes: {all: {event: e, to: hook}}");
        Worker worker(database);
        worker.start();
        Client(database).emit("e");
        QVERIFY(eventually([&] { return database.count("attempts where outcome = 'not_sent'") > 0; }));
        writtenFile(former.certificateFile().c_str(), fileContent(present.certificateFile().c_str()));
        QVERIFY(eventually([&] { return receiver.count() == 1; }));
    }

    void aTokenServersRetryAfterIsHonoured() {
        const TestDatabase database;
        Receiver tokens;
        tokens.answerAlways({429, "{}", {{"Retry-After", "120"}}});
        applyText(database,
                  "channels: {hook: {kind: webhook, url: '" + tokens.url("/hook") + "', oauth2: {token_url: '" +
                      tokens.url("/token") +
                      "', client_id: a, client_secret: '${env:SECRET}'}}}\nroutes: {all: {event: e, to: hook}}");
        database.advanceClock(0s);
        Worker worker(database);
        worker.start();
        Client(database).emit("e");
        QVERIFY(eventually([&] { return database.count("attempts") == 1; }));
        QCOMPARE(database.count("effects where due_at >= signalbox.now() + interval '2 minutes'"), 1);
        // The channel itself is held for a minute at most.
        database.advanceClock(61s);
        Client(database).emit("e");
        QVERIFY(eventually([&] { return database.count("attempts where error ~ 'has asked to wait'") == 1; }));
        QCOMPARE(tokens.count(), 1);
    }

    void nothingNeedsMd5WhichFipsForbids() {
        const TestDatabase database;
        database.query("alter function pg_catalog.md5(text) rename to forbidden");
        const Receiver receiver;
        applyText(database, "channels: {hook: {kind: webhook, order_by: '{{event.payload}}', url: '" + receiver.url() +
                                "'}}\nroutes: {all: {event: e, to: hook}}");
        const EventId id = Client(database).emit("e", std::string(300, 'k'));
        Worker(database).drain();
        QCOMPARE(receiver.count(), 1);
        outputOf(runCtl(database, {"status"}));
        outputOf(runCtl(database, {"show", id.text().c_str()}));
        QCOMPARE(runProgram("grep", {"-rilw", "md5", SIGNALBOX_SOURCE_DIR "/sql"}).output, "");
    }

    void aHeaderWhoseTemplateIsEmptyIsSentEmpty() {
        const TestDatabase database;
        const Receiver receiver;
        applyText(database, "channels: {hook: {kind: webhook, headers: {X-Note: '{{event.payload.note}}'}, url: '" +
                                receiver.url() + "'}}\nroutes: {all: {event: e, to: hook}}");
        for (const char* note : {"", " "})
            Client(database).emit("e", {{"note", note}});
        Worker(database).drain();
        QCOMPARE(receiver.count(), 2);
        for (const ReceivedRequest& request : receiver.requests())
            QCOMPARE(request.headers.at("x-note"), "");
    }

    void aTargetMayBeAbsoluteAndACloudEventsTokenInItsQuery() {
        const ServedDatabase served({.listen = {}, .token = "t0ken"});
        const Headers event{{"ce-specversion", "1.0"}, {"ce-id", "1"}, {"ce-source", "s"}, {"ce-type", "e"}};
        QCOMPARE(served.post("http://signalbox.example:80/v1/events?access_token=t0ken", "{}", event).status, 200);
        QCOMPARE(served.post("/v1/events?access_token=wrong", "{}", event).status, 401);
        QCOMPARE(served.post("/v1/events/e?access_token=t0ken", "{}").status, 401);
        QCOMPARE(served.get("HTTPS://signalbox.example/healthz").status, 200);
        QCOMPARE(served.get("http://signalbox.example/v1/sources/../../metrics").status, 400);
    }

    void aTableIsAlignedWhateverItsScript() {
        const TestDatabase database;
        for (const char* name : {"abcdef", "注文済", "cafe\u0301ab", "😀😀ab"})
            Client(database).emit(name, Json::object(), {.dedupeKey = "key"});
        QString table = outputOf(runCtl(database, {"list", "events"}));
        table.replace("注文済", "abcdef").replace("cafe\u0301ab", "abcdef").replace("😀😀ab", "abcdef");
        QSet<qsizetype> columns;
        for (const QString& line : table.split('\n').mid(1))
            columns << line.indexOf(" key");
        QCOMPARE(columns.size(), 1);
        QVERIFY(!columns.contains(-1));
    }
};

SIGNALBOX_TEST(ServicesTest);
#include "services_test.moc"
