#include "signalbox/oversight/review/about_proposal.h"
#include "signalbox/oversight/traces/trace_html.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

/// `about`, and the story.
class SubjectTest : public QObject {
    Q_OBJECT

    static QString eventsAbout(const RoutedRig& rig, const char* kind, const char* value) {
        return rig.text("select coalesce(string_agg(name, ' ' order by seq), '') from signalbox.event_log"
                        " where id in (select signalbox.events_about($1, $2))",
                        kind, value);
    }
    static Trace story(const RoutedRig& rig, const Subject& subject) {
        LibpqReader reader(rig);
        Trace trace;
        reader.snapshot([&] { trace = storyOf(reader, subject); });
        return trace;
    }

private slots:
    void itCoversEventsFromBeforeItWasAppliedAtEveryMoment() {
        const RoutedRig rig;
        rig.happen("placed", R"({"orderId": 4711.0})");
        rig.happen("placed", R"({"orderId": 47110, "other": 4711})");
        rig.happen("merged", R"({"orders": [{"id": "4711"}, {"id": 5}]})");
        rig.query("select count(*) from signalbox.emit_events('placed', array_fill('{}'::jsonb, array[10]))");
        rig.drain();
        rig.define("events: {placed: {about: {order: orderId}}, merged: {about: {order: 'orders[].id'}}, paid: {about: "
                   "{order: ids}}}");
        rig.happen("paid", R"({"ids": [4711, null, {}]})");
        do
            QCOMPARE(eventsAbout(rig, "order", "4711"), "placed merged paid");
        while (rig.query("select signalbox.index_stored_subjects(3)").value().boolean());
        QCOMPARE(rig.count("event_subjects"), 3);
        rig.drain();
        QCOMPARE(rig.count("event_subjects"), 4);
        QCOMPARE(eventsAbout(rig, "order", "4711"), "placed merged paid");

        rig.define("events: {placed: {about: {order: other}}}");
        QCOMPARE(eventsAbout(rig, "order", "47110"), "");
        Worker worker(rig);
        worker.start();
        QVERIFY(eventually([&] { return rig.count("subject_backlog") == 0; }));
        worker.stop();
        QCOMPARE(rig.count("event_subjects"), 1);
        QCOMPARE(eventsAbout(rig, "order", "4711"), "placed");
        rig.advanceClock(24h * 9);
        runMaintenance(rig);
        QCOMPARE(rig.count("event_subjects"), 0);
    }

    void aMistakeInItIsRefusedWithItsLine() {
        const RoutedRig rig;
        VERIFY_CONTAINS(
            rig.refusalOf("events:\n  e:\n    schema: {properties: {orderId: {}}}\n    about: {order: orderid}"),
            ":4: the schema has no property \"orderid\"; did you mean \"orderId\"?");
        VERIFY_CONTAINS(rig.refusalOf("events: {e: {about: {order: '{{event.payload.id}}'}}}"),
                        "takes a path within the payload");
        VERIFY_CONTAINS(rig.refusalOf("events: {e: {about: {my order: id}}}"), "is one word");
    }

    void theStoryHasAllThatCameOfThemInOrderAndSaysWhatWentWrong() {
        RoutedRig rig;
        rig.define(R"(
events:
  placed: {about: {order: id, customer: who}}
  paid: {about: {order: order}, schema: {properties: {order: {type: integer}}}, filterable: [order]}
channels:
  hook: {kind: webhook, url: URL/hook, pause_after: 0}
  carrier: {kind: webhook, url: URL/carrier, pause_after: 0}
routes: {ship: {event: released, to: [carrier]}}
workflows:
  order:
    event: placed
    steps:
      - {id: pay, wait_for: paid, filter: {order: ["{{event.payload.id}}"]}}
      - {id: check, invoke: fraud}
      - {id: release, emit: released, payload: {note: "<script>alert(1)</script>"}}
  fraud: {steps: [{id: ask, call: hook}]})");
        rig.receiver.setScript(
            [](const ReceivedRequest& request) { return request.target == "/hook" ? Answer{} : Answer::hangUp(); });
        const Client client(rig);
        for (int repeat = 0; repeat < 2; ++repeat)
            client.emit("placed", Json{{"id", 4711}, {"who", "c-1"}}, {.dedupeKey = "o-4711"});
        rig.happen("placed", R"({"id": 47110, "who": "c-1"})");
        rig.drain();
        QCOMPARE(story(rig, {"order", "4711"}).status.name, "under_way");
        rig.happen("paid", R"({"order": 4711})");
        rig.drain();
        QCOMPARE(story(rig, {"order", "4711"}).status.name, "needs_a_look");
        VERIFY_CONTAINS(qt(story(rig, {"order", "4711"}).findings.at(0).text),
                        "released → carrier. It may or may not have reached carrier");

        rig.query("select signalbox.resolve_effects(array(select effect_key from signalbox.effects where status = "
                  "'ambiguous'),"
                  " 'delivered', 'in their log', 'ana')");
        const Trace told = story(rig, {"order", "4711"});
        QCOMPARE(qt(told.findings.at(0).text),
                 "Nothing has gone wrong in its 3 events, 2 executions and 2 deliveries.");
        QStringList titles;
        for (const Trace::Step& step : told.sections.at(0).steps)
            titles.append(qt(step.title));
        QCOMPARE(titles.join("; "),
                 "placed; Dropped a repeat of placed; Started order; paid; paid resumed order at pay; Started fraud; "
                 "To hook; Ended fraud; released; Ended order; To carrier; Marked delivered by ana, on carrier");
        QCOMPARE(told.sections.at(1).facts.at(0).link, Link(Subject{"customer", "c-1"}));
        const QString html = qt(traceAsHtml(told, {}));
        VERIFY_CONTAINS(html, "&lt;script&gt;alert(1)");
        QVERIFY(!html.contains("<script"));

        // What has no `about` of its own has that of the event which began it.
        VERIFY_CONTAINS(traceText(rig, EffectFilter{.channel = "carrier"}), "Order: 4711");
        VERIFY_CONTAINS(traceText(rig, ExecutionFilter{.task = "fraud"}), "Customer: c-1");
        VERIFY_CONTAINS(traceText(rig, ExecutionFilter{.task = "order", .status = {ExecutionState::Completed}}),
                        ": released");
        VERIFY_CONTAINS(errorOf<NotFound>([&] { story(rig, {"ordr", "1"}); }), "did you mean \"order\"?");
    }

    void itIsProposedFromTheIdsThatSeveralEventsShare() {
        const RoutedRig rig;
        rig.happen("order.placed",
                   R"({"id": 1, "customer": {"id": "c", "name": "x"}, "paid": "no", "requestId": "r"})");
        rig.happen("invoice.paid", R"({"invoice": {"order": 1}, "customer_id": "c", "paid": "yes", "requestId": "s"})");
        rig.happen("parcel.sent", R"({"orderID": 1, "parcelId": 5})");
        LibpqReader reader(rig);
        reader.snapshot([&] {
            QCOMPARE(qt(proposedAbout(reader).dump()),
                     R"({"invoice.paid":{"customer":"customer_id","order":"invoice.order"},)"
                     R"("order.placed":{"customer":"customer.id","order":"id"},"parcel.sent":{"order":"orderID"}})");
        });
    }
};

SIGNALBOX_TEST(SubjectTest);
#include "subject_test.moc"
