#include "signalbox/oversight/actions/execution_actions.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;

class SecondThoughtsTest : public QObject {
    Q_OBJECT

    static void applySteps(const TestDatabase& database, const std::string& steps) {
        applyText(database, "channels: {box: {kind: in_app}}\nworkflows: {w: {event: e, steps: [" + steps + "]}}");
    }

private slots:
    void aRedeliveryHasTheSameId() {
        const DeliveryRig rig;
        Receiver receiver;
        rig.addWebhook("hook", receiver.url());
        const std::string delivered = rig.queue("hook");
        rig.deliver();
        const std::string pending = rig.queue("hook");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { rig.actions().redeliver({delivered}, " "); }), "needs a note");
        const BulkResult result = rig.actions().redeliver({delivered, pending}, "they lost it");
        QCOMPARE(result.skipped.at(0).reason.c_str(), "it is pending");
        rig.actions().discard({pending}, "n");
        rig.deliver();
        QCOMPARE(receiver.requests().at(1).header("webhook-id"), receiver.requests().at(0).header("webhook-id"));
        VERIFY_CONTAINS(traceText(rig, EffectFilter{.key = delivered}), "Redelivered by ana | they lost it");
        QCOMPARE(rig.actions().redeliver({pending}, "after all").changed, 1);
        rig.deliver();
        QCOMPARE(receiver.count(), 3);
        QCOMPARE(rig.count("audit_log where action = 'redeliver'"), 2);
    }

    void aRedeliveryIntoTheDatabaseShowsAgain() {
        const DeliveryRig rig;
        rig.addChannel("box", {{"kind", "in_app"}});
        rig.addChannel("feed", {{"kind", "websocket"}});
        const std::vector keys{rig.queue("box"), rig.queue("feed")};
        rig.deliver();
        rig.query("select signalbox.mark_inbox_read(array(select effect_id from signalbox.inbox_messages))");
        rig.actions().redeliver(keys, "n");
        rig.deliver();
        QCOMPARE(rig.withStatus("delivered"), 2);
        QCOMPARE(rig.count("inbox_messages where read_at is null"), 1);
        QCOMPARE(rig.text("select string_agg(position::text, ' ' order by position) from signalbox.feed_messages"),
                 "1 2");
    }

    void reopeningBringsBackWhatWas() {
        const DeliveryRig rig;
        Receiver receiver;
        rig.addWebhook("hook", receiver.url(), {{"concurrency", 1}});
        rig.addWebhook("forgiving", receiver.url(), {{"idempotent", true}, {"retry", Json::array({"1h"})}});
        std::vector<std::string> keys;
        for (const Answer& answer : {Answer{500}, Answer{500}, Answer{400, "bad"}, Answer{}, Answer{500}}) {
            receiver.answerNext(answer);
            keys.push_back(rig.queue(keys.size() < 4 ? "hook" : "forgiving"));
            rig.deliver();
        }
        keys.push_back(rig.queue("hook"));
        const auto causes = [&] {
            return rig.text(
                "select string_agg(cause, '; ' order by cause) from signalbox.problems where subject = 'hook'");
        };
        const QString before = causes();
        rig.actions().resolve({keys[0]}, Resolution::Delivered, "wrong");
        rig.actions().discard(keys, "wrong");

        const BulkResult result = rig.actions("bo").reopen(keys, "not so");
        QCOMPARE(rig.text("select string_agg(status, ' ' order by id) from signalbox.effects"),
                 "ambiguous ambiguous failed delivered ambiguous pending");
        QCOMPARE(result.changed, 5);
        VERIFY_CONTAINS(qt(result.skipped.at(0).reason), "no decision to undo");
        QCOMPARE(causes(), before);
        VERIFY_CONTAINS(traceText(rig, EffectFilter{.key = keys[0]}),
                        "Marked delivered by ana | wrong\nReopened by bo | not so");
        QCOMPARE(rig.actions().reopen(keys, "again").changed, 0);
    }

    void todaysVersionKeepsFinishedStepsAndSendsNothingTwice() {
        const TestDatabase database;
        const std::string first = "{id: a, deliver: box, message: first}, ";
        applySteps(database, first + "{id: b, emit: old}, {id: c, deliver: box, message: '{{event.payload.typo}}'}");
        Client(database).emit("e", {{"name", "third"}});
        Worker(database).drain();
        applySteps(database, first + "{id: b, deliver: box, message: second},"
                                     " {id: c, deliver: box, message: '{{event.payload.name}}'}");

        LibpqReader reader(database);
        Progress progress;
        const Operator ana(database, "ana");
        const Targets targets = retryExecutionsAction().collect(reader, {}, progress).value();
        VERIFY_CONTAINS(qt(retryExecutionsAction().action.previewOf(ana, targets, progress).summary), "older version");
        VERIFY_CONTAINS(qt(retryExecutionsAction().action.run(ana, targets, "", progress).summary), "today's version");
        Worker(database).drain();
        QCOMPARE(database.text("select state from signalbox.executions"), "failed");
        VERIFY_CONTAINS(traceText(database, ExecutionFilter{}), "The workflow has changed since it started");

        VERIFY_CONTAINS(qt(retryOnLatestAction().action.previewOf(ana, targets, progress).remarks.at(0)), "b (emit)");
        retryOnLatestAction().action.run(ana, targets, "mended", progress);
        Worker(database).drain();
        QCOMPARE(database.text("select state from signalbox.executions"), "completed");
        QCOMPARE(database.text("select string_agg(message, ' ' order by effect_id) from signalbox.inbox_messages"),
                 "first second third");
        VERIFY_CONTAINS(traceText(database, ExecutionFilter{}), "Retried on today's version by ana | mended");
    }

    void todaysVersionKeepsASleepAndAWait() {
        const TestDatabase database;
        const std::string before = "{id: nap, sleep: 1ms}, {id: pay, wait_for: paid}, ";
        applySteps(database, before + "{id: c, deliver: box, message: '{{steps.pay.payload.typo}}'}");
        Client(database).emit("e");
        Client(database).emit("paid", {{"total", 7}});
        QVERIFY(eventually([&] { return Worker(database).drain(), database.count("problems") == 1; }));
        applySteps(database, before + "{id: c, deliver: box, message: '{{steps.pay.payload.total}}'}");
        database.query(
            "select signalbox.retry_executions(array(select id from signalbox.executions), p_latest => true)");
        Worker(database).drain();
        QCOMPARE(database.text("select message from signalbox.inbox_messages"), "7");
        QCOMPARE(database.text("select string_agg(step, ' ' order by step) from signalbox.execution_steps"),
                 "c nap pay");
    }
};

SIGNALBOX_TEST(SecondThoughtsTest);
#include "second_thoughts_test.moc"
