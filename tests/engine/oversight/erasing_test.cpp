#include "signalbox/oversight/actions/erasing.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/dump.h"

#include <future>

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

namespace {

const char* const everyFeature = R"(
events:
  placed: {about: {customer: customer.id}, schema: {properties: {n: {type: integer}}}, filterable: [n]}
  mailed: {schema: {properties: {to: {type: string}}}, filterable: [to]}
channels:
  hook: {kind: webhook, url: URL/hook, order_by: "{{event.payload.customer.id}}"}
  refuses: {kind: webhook, url: URL/refuses, pause_after: 0}
  bans: {kind: webhook, url: URL/bans, pause_after: 1}
  unclear: {kind: webhook, url: URL/unclear, pause_after: 0}
  batch: {kind: webhook, url: URL/batch}
  inbox: {kind: in_app}
  feed: {kind: websocket}
routes:
  all: {event: placed, to: [hook, refuses, bans, unclear, feed]}
  calm: {event: placed, to: [inbox], message: "{{event.payload.customer.mail}}", throttle: {period: 1h, by: "{{event.payload.customer.id}}"}}
  later: {event: placed, to: [batch], digest: {window: 1h}}
  trouble: {event: "signalbox.*", to: [inbox], message: "{{event.payload}}"}
  copied: {event: copied, to: [inbox], message: "{{event.payload}}"}
workflows:
  order:
    event: placed
    concurrency: {limit: 1, by: "{{event.payload.customer.id}}"}
    steps:
      - {id: ask, call: hook}
      - {id: child, invoke: echo, input: "{{event.payload}}"}
      - {id: copy, emit: copied, payload: "{{steps.ask.reply}}"}
      - {id: mail, wait_for: mailed, filter: {to: ["{{event.payload.customer.mail}}"]}, timeout: 9d}
  echo: {steps: [{id: s, sleep: 0s}], result: "{{event.payload}}"}
  broken: {event: placed, steps: [{id: s, sleep: "{{event.payload.customer.mail}}"}]}
  watch:
    event: opened
    steps:
      - {id: first, wait_for: placed, filter: {n: [1]}}
      - {id: tell, deliver: inbox, message: "{{steps.first.payload.customer}}"}
      - {id: rest, sleep: 9d}
)";

struct Shop : RoutedRig {
    Shop() {
        define(everyFeature);
        receiver.setScript([](const ReceivedRequest& request) {
            const int status = request.target == "/refuses"   ? 400
                               : request.target == "/bans"    ? 401
                               : request.target == "/unclear" ? 500
                                                              : 200;
            return Answer{status, Json::parse(request.body)["data"].dump()};
        });
        happen("opened");
        drain();
        place(1, "c-1042", "zoë+shop@example.org");
        place(2, "c-1042", "zoë+shop@example.org");
        place(3, "c-10425", "ben@example.org");
        place(1, "c-1042", "moved@example.org");
        drain();
    }

    void place(int number, const char* customer, const char* mail) const {
        Client(*this).emit(
            "placed", Json{{"n", number}, {"currency", "EURO"}, {"customer", Json{{"id", customer}, {"mail", mail}}}},
            {.dedupeKey = customer + ('/' + std::to_string(number)), .metadata = Json{{"from", mail}}});
    }
    QString run(const BulkAction& action, const Targets& targets, bool isPreview = false) const {
        Progress progress;
        const Operator actor(*this, "ana");
        const Report report = isPreview ? action.previewOf(actor, targets, progress)
                                        : action.run(actor, targets, "c-1042 asked for it", progress);
        QStringList lines{qt(report.summary)};
        for (const Report::Line& line : report.lines)
            lines.append(QString::number(line.count) + ' ' + qt(line.text));
        return lines.join('\n');
    }
    QString erase(bool isPreview = false, const Subject& subject = {"customer", "c-1042"}) const {
        return run(eraseAboutAction(subject), targetsOf(subject), isPreview);
    }
    QString eraseField(const std::string& field, const std::string& condition) const {
        LibpqReader reader(*this);
        Progress progress;
        const auto action = eraseFieldAction(field);
        return run(action.action,
                   *action.collect(reader, {havingField({.name = "placed", .where = condition}, field)}, progress));
    }
    /// With each character that follows it, since another customer's id begins with it.
    QString tablesWithId() const {
        return tablesWith(*this, "c-1042\"") + tablesWith(*this, "c-1042\\") + tablesWith(*this, "c-1042\t") +
               tablesWith(*this, "c-1042\n") + tablesWith(*this, "c-1042/") + tablesWith(*this, "c-1042 ");
    }
};

} // namespace

class ErasingTest : public QObject {
    Q_OBJECT

private slots:
    void nothingOfACustomerIsLeftAndEveryoneElseGoesOn() {
        Shop shop;
        shop.query("select signalbox.quarantine_delivery('s', 'no c-1042 here', 'no c-1042 here', '{}', $1),"
                   " signalbox.quarantine_delivery('s', 'why', 'why', '{}', $2)",
                   R"({"customer": {"id": "c-1042")", R"({"customer": {"id": "c-10425")");
        shop.query(
            "select signalbox.reconcile_effects(array[min(effect_key)], 'delivered', 'log', 'for c-1042 only',"
            " array['POST /?to=zo%C3%AB%2Bshop%40example.org 200']) from signalbox.effects where status = 'ambiguous'");
        shop.query("select signalbox.mute_channel('inbox', '1s', 'until c-1042 has paid, in EURO'), "
                   "signalbox.record_findings()");
        QVERIFY2(tablesWith(shop, "shop@example.org").count(' ') >= 10,
                 qPrintable(tablesWith(shop, "shop@example.org")));

        const QString preview = shop.erase(true);
        for (const char* line :
             {"2 events named placed", "1 events named copied", "already sent to hook, which has its own copy",
              "1 may have been sent to unclear", "2 executions of order would be cancelled",
              "2 deliveries on refuses would be discarded", "1 deliveries from s would be deleted"})
            VERIFY_CONTAINS(preview, line);
        QVERIFY(!shop.tablesWithId().isEmpty());

        VERIFY_CONTAINS(shop.erase(), "2 executions of order were cancelled");
        QCOMPARE(shop.tablesWithId(), "");
        for (const char* value : {"shop@example.org", "shop%40example", "moved@example.org"})
            QCOMPARE(tablesWith(shop, value), "");
        QCOMPARE(shop.text("select note from signalbox.channel_mutes"), "until [erased] has paid, in EURO");
        QCOMPARE(shop.count("quarantine"), 1);
        QCOMPARE(shop.text("select string_agg(task || ' ' || state, ', ' order by task) from signalbox.executions "
                           "where finished_at is null"),
                 "order waiting, watch waiting");
        VERIFY_CONTAINS(traceText(shop, AuditFilter{.name = "erase"}), "ana erased all about one customer");
        VERIFY_CONTAINS(traceText(shop, AuditFilter{.name = "erase"}), "Why: [erased] asked for it");
        VERIFY_CONTAINS(traceText(shop, EventFilter{.key = "c-1042/1"}), "Its data has been erased");

        // The digest began with an erased event.
        shop.advanceClock(2h);
        const int before = shop.receiver.count();
        shop.drain();
        const ReceivedRequest digest = shop.receiver.requests().back();
        QCOMPARE(shop.receiver.count(), before + 1);
        QCOMPARE(Json::parse(digest.body)["data"].items().size(), 1U);
        VERIFY_CONTAINS(qt(digest.body), "ben@example.org");
    }

    void aRepeatIsStillDroppedAndNoActionSendsAnything() {
        Shop shop;
        shop.erase();
        shop.drain();
        const int before = shop.receiver.count();
        shop.place(1, "c-1042", "zoë+shop@example.org");
        const std::string events = "array(select id from signalbox.event_log where erased = 'wholly')";
        const std::string effects =
            "array(select effect_key from signalbox.effects where channel <> 'batch' and event_id = any(" + events +
            "))";
        QCOMPARE(shop.number("select count(*) from signalbox.replay_events(" + events + ")"), 0);
        QCOMPARE(shop.text("select string_agg(distinct left(reason, 19), ', ') from signalbox.redeliver_effects(" +
                           effects + ", 'n')"),
                 "its data was erased");
        shop.query("select signalbox.reopen_effects(" + effects + ", 'n')");
        QCOMPARE(
            shop.number(
                "select signalbox.retry_executions(array(select id from signalbox.executions where event_id = any(" +
                events + ")))"),
            0);
        shop.drain();
        QCOMPARE(shop.receiver.count(), before);
        QCOMPARE(shop.count("events where name = 'placed'"), 3);
        QCOMPARE(tablesWith(shop, "shop@example.org"), "");
        VERIFY_CONTAINS(shop.erase(), "Erased the data of 0 events.");
    }

    void aFieldGoesFromEveryCopyAndTheWorkGoesOn() {
        Shop shop;
        VERIFY_CONTAINS(shop.eraseField("customer.mail", "n < 3"), "Erased the data of 2 events.");
        for (const char* value : {"shop@example.org", "moved@example.org"})
            QCOMPARE(tablesWith(shop, value), "");
        QCOMPARE(
            shop.text("select string_agg(payload ->> 'customer', ' ' order by emitted_at) from signalbox.events where "
                      "name = 'placed'"),
            R"({"id": "c-1042", "mail": "[erased]"} {"id": "c-1042", "mail": "[erased]"} {"id": "c-10425", "mail": "ben@example.org"})");
        QCOMPARE(shop.count("events_about('customer', 'c-1042')"), 2);
        QCOMPARE(shop.count("executions where state = 'cancelled'"), 0);
        shop.place(1, "c-1042", "zoë+shop@example.org");
        shop.advanceClock(24h * 10);
        shop.drain();
        QCOMPARE(tablesWith(shop, "shop@example.org"), "");
        QCOMPARE(shop.count("executions where task = 'order' and state = 'completed'"), 2);
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { shop.eraseField("customer.mial", "n < 3"); }),
                        "did you mean customer.mail?");
    }

    void aShortValueGoesOnlyFromItsOwnField() {
        const RoutedRig rig;
        rig.define(
            "workflows: {w: {event: e, steps: [{id: c, emit: copy, payload: {kept: '{{event.payload.cards}}'}}]}}");
        const EventId event = rig.happen("e", R"({"cards": [{"pin": 7, "n": 7}, {"n": 1}], "pin": 7})");
        rig.drain();
        rig.query("select signalbox.erase_field(array[$1::uuid], 'cards[].pin', 'n')", event);
        QCOMPARE(
            rig.text("select string_agg(payload::text, ' ' order by name desc) from signalbox.events"),
            R"({"pin": 7, "cards": [{"n": 7, "pin": "[erased]"}, {"n": 1}]} {"kept": [{"n": 7, "pin": "[erased]"}, {"n": 1}]})");
    }

    void whatIsUnderWayIsWaitedForAndWhatWasLeftIsFoundAgain() {
        RoutedRig rig;
        rig.define(
            "events: {e: {about: {customer: id}}}\nchannels: {hook: {kind: webhook, url: URL/, concurrency: 1}}\n"
            "routes: {r: {event: e, to: [hook]}}");
        rig.receiver.setScript([](const ReceivedRequest& request) {
            return Answer{.body = request.body, .action = Answer::Action::Stall};
        });
        rig.query("select count(*) from signalbox.emit_events('e', array_fill($1::jsonb, array[150]))",
                  R"({"id": "c-1042"})");
        Worker worker(rig);
        worker.start();
        QVERIFY(eventually([&] { return rig.receiver.count() == 1; }));
        rig.query("select signalbox.set_queue_paused('internal', true), signalbox.emit_event('e', $1)",
                  R"({"id": "c-1042"})");
        const auto once = [&] {
            return rig.text(
                "select string_agg(what || ' ' || count, ', ') from signalbox.erase_about('customer', 'c-1042', 'n')"
                " where what in ('events', 'busy', 'left')");
        };
        QCOMPARE(once(), "events 100, left 51");
        QCOMPARE(once(), "events 50, busy 1");

        const Subject subject{"customer", "c-1042"};
        Progress progress;
        auto erasing = std::async(std::launch::async, [&] {
            return eraseAboutAction(subject).run({rig, "ana"}, targetsOf(subject), "n", progress);
        });
        rig.receiver.release();
        QCOMPARE(qt(erasing.get().summary), "Erased the data of 1 event.");
        rig.query("select signalbox.set_queue_paused('internal', false)");
        QVERIFY(eventually([&] { return rig.count("open_work") == 0; }));
        QCOMPARE(tablesWith(rig, "c-1042"), "");
        QCOMPARE(rig.receiver.count(), 1);
    }

    void aReplyThatComesAfterItsLeaseWasLostIsNotKept() {
        const RoutedRig rig;
        rig.define("events: {e: {about: {customer: id}}}\nchannels: {hook: {kind: webhook, url: URL/}}");
        const EventId event = rig.happen("e", R"({"id": "c-1042"})");
        rig.query("select signalbox.mark_sending(effect_key, 'w', token) from signalbox.claim_effect($1, 'hook', 'w', "
                  "'1 minute')",
                  event);
        const Json attempt = rig.query("select jsonb_build_object('id', effect_id, 'token', token, 'outcome', "
                                       "'delivered', 'reply', 'c-1042')"
                                       " from signalbox.open_effects")
                                 .value()
                                 .json();
        rig.advanceClock(2min);
        rig.query("select signalbox.erase_about('customer', 'c-1042', 'n')");
        rig.query("select signalbox.settle_effects('w', $1)", Json::array({attempt}));
        QCOMPARE(rig.count("effect_attempts where late"), 1);
        QCOMPARE(tablesWith(rig, "c-1042"), "");
    }
};

SIGNALBOX_TEST(ErasingTest);
#include "erasing_test.moc"
