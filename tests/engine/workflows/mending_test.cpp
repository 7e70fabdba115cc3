#include "signalbox/definitions/revisions.h"
#include "signalbox/oversight/actions/taken_back.h"
#include "signalbox/oversight/traces/change_traces.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/open_work.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class MendingTest : public QObject {
    Q_OBJECT

    static QString orders(const QString& paysBy = "card",
                          const QString& end = "{id: ship, deliver: out, message: ship}") {
        return "events: {go: {}, paid: {}}\nchannels: {out: {kind: webhook, url: URL, pause_after: 0}}\n"
               "workflows:\n  order:\n    event: go\n    steps:\n"
               "      - {id: check, call: out, message: check}\n"
               "      - {id: charge, if: {steps.check.reply.pays: [" +
               paysBy +
               "]}, call: out, message: charge}\n"
               "      - {id: p, if: event.payload.waits, wait_for: paid}\n"
               "      - {id: tell, emit: told}\n      - " +
               end + "\n    result: '{{steps.check.reply.pays}}'\n";
    }
    struct Shop : RoutedRig {
        Shop() { receiver.answerAlways({200, "{\"pays\": \"card\"}"}); }
        Backtest tried(const QString& yaml) const {
            Progress progress;
            const CheckedDefinitions checked(
                {{"new.yaml", QString(yaml).replace("URL", qt(receiver.url(""))).toStdString()}});
            checked.requireValid();
            return backtest(*this, checked, Timestamp(), progress);
        }
        QString steps(const QString& yaml) const {
            const Json workflow = tried(yaml).asJson()["workflows"]["order"];
            QStringList parts;
            for (const auto& [id, counts] : workflow["steps"].members()) {
                for (const char* how : {"added", "removed", "changed", "failing"}) {
                    if (counts[how].asInt() > 0)
                        parts << qt(id + ' ' + how + ' ' + counts[how].text());
                }
            }
            return (parts << qt("unjudged " + workflow["unjudged"].text())
                          << qt("same " + workflow["executions_unchanged"].text()))
                .join(", ");
        }
        void retryFrom(const std::string& step) const {
            query("select signalbox.retry_executions(array(select id from signalbox.executions), p_from => $1)", step);
            drain();
        }
    };

private slots:
    void aBacktestFollowsTheStepsWithTheStoredReplies() {
        const Shop shop;
        shop.define(orders());
        for (const char* payload : {"{}", "{}", "{}", "{\"waits\": true}"})
            shop.happen("go", payload);
        shop.drain();
        const int sent = shop.receiver.count();
        QCOMPARE(shop.steps(orders("crad")), "charge removed 4, unjudged 1, same 0");
        QCOMPARE(qt(traceOf(shop.tried(orders("crad"))).findings.front().text),
                 "4 executions would skip `charge` in order.");
        QCOMPARE(shop.steps(orders("card, cash")), "unjudged 1, same 3");
        QCOMPARE(shop.steps(orders("card", "{id: ship, deliver: out, message: 'ship {{steps.tell.id}}'}")),
                 "ship changed 3, unjudged 1, same 0");
        QCOMPARE(shop.steps(orders("card", "{id: post, deliver: out}")),
                 "post added 3, ship removed 3, unjudged 1, same 0");
        QCOMPARE(shop.steps(orders("card", "{id: ship, deliver: out, message: '{{steps.check.reply.pasy}}'}")),
                 "ship failing 3, unjudged 1, same 0");
        // What a new call would answer is not known.
        QCOMPARE(
            shop.steps(orders(
                "card", "{id: ask, call: out}\n      - {id: ship, if: steps.ask.reply, deliver: out, message: ship}")),
            "ask added 3, unjudged 4, same 0");
        QCOMPARE(shop.receiver.count(), sent);
    }

    void aBacktestGoesThroughLoopsBranchesAndFailures() {
        Shop shop;
        const auto flow = [](const QString& least, const QString& undo) {
            return "channels: {out: {kind: webhook, url: URL}, bad: {kind: webhook, url: URL/bad}}\n"
                   "workflows:\n  order:\n    event: go\n    steps:\n"
                   "      - {id: l, for_each: event.payload.l, at_once: 2, steps: [{id: both, parallel: [{id: nap, "
                   "sleep: 1ms},"
                   " {id: pick, if: {item: [{gt: " +
                   least +
                   "}]}, deliver: out}]}]}\n"
                   "      - {id: last, call: bad}\n    on_failure: [{id: undo, deliver: out, message: '" +
                   undo + " {{steps.l.rounds}}'}]";
        };
        shop.receiver.setScript(
            [](const ReceivedRequest& request) { return Answer{request.target == "/bad" ? 400 : 200}; });
        shop.define(flow("0", "undo"));
        shop.happen("go", "{\"l\": [1, 2, 3]}");
        shop.happen("go", "{\"l\": [3]}");
        for (int round = 0; round < 3; ++round)
            shop.pass(1s);
        QCOMPARE(shop.count("executions where state = 'failed'"), 2);
        QCOMPARE(shop.steps(flow("2", "undo")), "pick removed 1, unjudged 0, same 1");
        QCOMPARE(shop.steps(flow("0", "oops")), "undo changed 2, unjudged 0, same 0");
    }

    void aRollbackAndARetryMendWhatATypoSkippedAndSendNothingTwice() {
        const Shop shop;
        shop.define(orders());
        shop.define(orders("crad"));
        shop.happen("go");
        shop.drain();
        shop.happen("go", "{\"waits\": true}");
        shop.drain();
        QCOMPARE(shop.received("message"), "check ship check");

        const DefinitionsFiles earlier{rollbackFile(shop, 1)};
        const TakenBack takenBack(shop, earlier);
        QCOMPARE(joined(takenBack.lines()), "1 live execution of order is on the version that this takes back");
        applyFiles(shop, earlier);
        Progress progress;
        QCOMPARE(takenBack.move(Operator(shop, "ana"), "typo", progress).changed, 1);
        QCOMPARE(openWorkMismatches(shop), "");
        shop.drain();
        QCOMPARE(shop.received("message"), "check ship check charge");
        QCOMPARE(shop.count("waits"), 1);
        QCOMPARE(openWorkMismatches(shop), "");

        shop.retryFrom("charge");
        QCOMPARE(shop.received("message"), "check ship check charge charge");
        VERIFY_CONTAINS(traceText(shop, ExecutionFilter{.status = {ExecutionState::Completed}}),
                        "retry from charge: already delivered");
        shop.happen("paid");
        shop.drain();
        shop.retryFrom("check");
        QCOMPARE(shop.received("message"), "check ship check charge charge ship");
        QCOMPARE(shop.endings("order"), "\"card\" | \"card\"");
        QCOMPARE(shop.count("events where name = 'told'"), 2);
        VERIFY_CONTAINS(errorOf<NotFound>([&] { shop.retryFrom("chrage"); }), "order has no step \"chrage\"");
    }

    void aRetryFromAStepSendsWhatDidNotArriveAndLeavesOutWhatCameBefore() {
        Shop shop;
        const auto flow = [](const QString& word) {
            return "channels: {out: {kind: webhook, url: URL, pause_after: 0}}\nworkflows:\n  order:\n    event: go\n  "
                   "  steps:\n"
                   "      - {id: new, if: {event.name: [" +
                   word +
                   "]}, deliver: out, message: new}\n"
                   "      - {id: l, repeat: 2, steps: [{id: tell, deliver: out, message: '" +
                   word +
                   "{{round}}'}]}\n"
                   "      - {id: ask, call: out, message: 'ask " +
                   word + "', on_failure: continue}";
        };
        shop.receiver.setScript([](const ReceivedRequest& request) {
            const std::string message = Json::parse(request.body)["message"].text();
            return Answer{message == "no2" || message == "ask no" ? 400 : 200};
        });
        shop.define(flow("no"));
        shop.happen("go");
        shop.drain();
        shop.define(flow("go"));
        shop.retryFrom("tell");
        QCOMPARE(shop.received("message"), "no1 no2 ask no go2 ask go");
        QCOMPARE(shop.endings("order"), "completed");
    }
};

SIGNALBOX_TEST(MendingTest);
#include "mending_test.moc"
