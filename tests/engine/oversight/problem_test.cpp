#include "signalbox/oversight/actions/effect_actions.h"
#include "signalbox/oversight/queries/problems.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/engine_helpers.h"

#include <random>

using namespace signalbox;
using namespace signalbox::test;

class ProblemTest : public QObject {
    Q_OBJECT

    static QString problems(const TestDatabase& database) {
        return database.text("select coalesce(string_agg(format('%s %s %s: %s', count, kind, subject, cause), E'\\n'"
                             " order by count desc, cause), '') from signalbox.problems");
    }

private slots:
    void aFieldOfTheWrongTypeFromSqlIsAProblemUntilItIsAcknowledged() {
        const TestDatabase database;
        applyText(database,
                  "events:\n  paid:\n"
                  "    schema: {properties: {total: {type: integer}, tags: {type: array, items: {type: string}}}}\n"
                  "    filterable: {total: total, tag: 'tags[]'}\n");
        const auto emitAndRead = [&](const std::vector<std::string>& payloads) {
            database.query("select signalbox.emit_events('paid', $1)", payloads);
            drainWithoutSending(database);
            return database.text("select string_agg(concat_ws(' ', count, subject, cause), '; ' order by cause)"
                                 " from signalbox.problems where acknowledged_at is null");
        };
        const std::string asText = Json{{"total", "5000"}}.dump();
        QCOMPARE(emitAndRead({Json{{"total", 5000}}.dump(), Json{{"total", nullptr}}.dump(), "{}"}), "");
        QCOMPARE(emitAndRead({asText, asText, Json{{"tags", Json::array({"a", 1, 2})}}.dump(), Json(asText).dump()}),
                 "1 paid the field tag is a number, but the schema says string; "
                 "2 paid the field total is a string, but the schema says integer; "
                 "1 paid the payload is a string, but the schema says object");
        QCOMPARE(database.text("select string_agg(kind, ' ') from signalbox.findings()"), "mistyped_events");

        database.query("select signalbox.acknowledge_problems(array(select id from signalbox.problems))");
        QCOMPARE(database.text("select signalbox.verdict()"), "ok");
        QCOMPARE(emitAndRead({asText}), "1 paid the field total is a string, but the schema says integer");
    }

    void idsAndNumbersAreMasked_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<bool>("same");
        QTest::newRow("numbers") << "no invoice 4711"
                                 << "no invoice 12.50" << true;
        QTest::newRow("prefixed") << "no inv-1"
                                  << "no inv-20931" << true;
        QTest::newRow("uuids") << "request 0193b1c2-7a10-7c4e-9d52-3f8a61b0c7de failed"
                               << "request abcdefab-cafe-4bad-beef-abcdefabcdef failed" << true;
        QTest::newRow("tokens") << R"({"id":"cus_NffrFeUfNVbHib"})"
                                << R"({"id":"cus_9s6XKzkNRiz8i3"})" << true;
        QTest::newRow("addresses") << "<ana@example.org> unknown"
                                   << "<b.o+x@mail.example.com> unknown" << true;
        QTest::newRow("times") << "at 2026-03-01T09:00:00Z"
                               << "at 2026-12-25T18:30:59.123+01:00" << true;
        QTest::newRow("hosts") << "connect to 10.0.0.1 port 80"
                               << "connect to 192.168.17.4  port 8080" << true;
        QTest::newRow("workers") << "worker box:12:deadbeef began"
                                 << "worker box:3456:0a1b2c3d began" << true;
        QTest::newRow("words") << "token expired"
                               << "token revoked" << false;
        QTest::newRow("error codes") << R"({"error":"invalid_grant"})"
                                     << R"({"error":"invalid_client"})" << false;
    }
    void idsAndNumbersAreMasked() {
        QFETCH(QString, first);
        QFETCH(QString, second);
        QFETCH(bool, same);
        const TestDatabase database;
        const auto masked = [&](const QString& text) {
            return database.text("select signalbox.mask($1)", text.toStdString());
        };
        QVERIFY2((masked(first) == masked(second)) == same, qPrintable(masked(first) + " / " + masked(second)));
    }

    void manyBadRowsAreFewCausesThatLeadToTheirRows() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.setScript([](const ReceivedRequest& request) {
            const auto n = Json::parse(request.body)["data"]["n"].asInt();
            return n <= 30   ? Answer{401, "token expired, request " + request.header("webhook-id")}
                   : n <= 50 ? Answer{422, "no account " + std::to_string(n)}
                   : n <= 55 ? Answer{422, "closed"}
                             : Answer::hangUp();
        });
        rig.addWebhook("hook", receiver.url(), {{"pause_after", 0}});
        rig.queueMany("hook", 58);
        rig.deliver();
        QCOMPARE(problems(rig), "30 failed hook: answered 401: token expired, request #\n"
                                "20 failed hook: answered 422: no account #\n"
                                "5 failed hook: answered 422: closed\n"
                                "3 ambiguous hook: the receiver closed the connection; the request had begun");

        LibpqReader reader(rig);
        std::vector<ProblemRow> rows;
        reader.snapshot([&] { rows = ListQuery<ProblemFilter>().read(reader, {}).rows; });
        QCOMPARE(rows.at(0).remedy().c_str(), "Renew credentials, retry");
        QCOMPARE(rows.at(3).remedy().c_str(), "Reconcile with its log");
        Progress progress;
        for (const ProblemRow& row : rows) {
            QVERIFY(row.firstAt <= row.lastAt);
            const auto filter = row.rows().as<EffectFilter>().value();
            QCOMPARE(discardEffectsAction().collect(reader, {filter}, progress)->size(), row.count);
        }
        QCOMPARE(
            discardEffectsAction().collect(reader, {{.problem = rows[0].id, .channel = "other"}}, progress)->size(), 0);
    }

    void repliesThatNeverRepeatStillMakeFewProblems() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.setScript([](const ReceivedRequest& request) {
            const auto n = Json::parse(request.body)["data"]["n"].asInt();
            return Answer{400, std::string("who is ") + char('g' + n % 20) + char('g' + n / 20)};
        });
        rig.addWebhook("hook", receiver.url(), {{"pause_after", 0}});
        rig.queueMany("hook", 100);
        rig.deliver();
        QCOMPARE(rig.count("problems"), 21);
        VERIFY_CONTAINS(problems(rig), "80 failed hook: answered 400: other replies");
    }

    void anAcknowledgedProblemComesBackWhenItRecurs() {
        const TestDatabase database;
        applyText(database,
                  "channels: {box: {kind: in_app}}\n"
                  "workflows: {w: {event: e, steps: [{id: s, deliver: box, message: '{{event.payload.x}}'}]}}");
        const auto fail = [&] {
            Client(database).emit("e");
            Worker(database).drain();
        };
        const auto open = [&] { return database.count("problems where acknowledged_at is null"); };
        fail();
        fail();
        VERIFY_CONTAINS(problems(database), "2 execution w: step s: ");
        const auto id = database.query("select id from signalbox.problems").value().id<ProblemId>();
        QCOMPARE(QueueActions(database, "ana").acknowledgeProblems({id}, "known"), 1);
        QCOMPARE(database.text("select acknowledged_by || note from signalbox.problems"), "anaknown");
        QCOMPARE(database.count("audit_log where action = 'acknowledge'"), 1);
        QCOMPARE(open(), 0);
        // With the clock set back, and no more failures than before.
        database.advanceClock(-std::chrono::hours(1));
        database.query("select signalbox.retry_executions(array(select id from signalbox.executions limit 1))");
        QCOMPARE(open(), 0);
        Worker(database).drain();
        QCOMPARE(open(), 1);
    }

    void problemsStayEqualToTheLedgerWhateverHappens() {
        const DeliveryRig rig;
        Receiver receiver;
        receiver.setScript([random = std::make_shared<std::mt19937>(3)](const ReceivedRequest&) {
            return std::array{Answer{}, Answer{400}, Answer{404, "gone"}, Answer{500}}.at((*random)() % 4);
        });
        rig.addWebhook("hook", receiver.url(), {{"pause_after", 0}});
        rig.queueMany("hook", 200);
        const std::array actions{"resolve_effects(keys, 'delivered', 'n')",
                                 "resolve_effects(keys, 'resend', 'n')",
                                 "discard_effects(keys, 'n')",
                                 "retry_failed_effects(keys)",
                                 "reopen_effects(keys, 'n')",
                                 "redeliver_effects(keys, 'n')"};
        std::mt19937 random(5);
        for (int round = 0; round < 30; ++round) {
            if (round % 3 == 0)
                rig.deliver();
            if (round % 7 == 0)
                rig.query("select signalbox.fold_counters()");
            rig.query(std::string("select from (select array_agg(effect_key) as keys from signalbox.effects"
                                  " where id % 3 = $1) some_, signalbox.") +
                          actions.at(random() % actions.size()),
                      random() % 3);
            for (const char* status : {"ambiguous", "failed"})
                QCOMPARE(rig.number("select coalesce(sum(count), 0) from signalbox.problems where kind = $1", status),
                         rig.withStatus(status));
        }
        rig.query("select from signalbox.discard_effects(array(select effect_key from signalbox.effects"
                  " where status <> 'failed'), 'n')");
        drainWithoutSending(rig);
        rig.advanceClock(std::chrono::days(40));
        runMaintenance(rig);
        QCOMPARE(rig.count("effects") + rig.count("problems") + rig.count("effect_decisions") +
                     rig.count("open_failures"),
                 0);
    }
};

SIGNALBOX_TEST(ProblemTest);
#include "problem_test.moc"
