#include "signalbox/maintenance/maintenance.h"
#include "signalbox/oversight/queries/executions.h"
#include "signalbox/oversight/queries/problems.h"
#include "signalbox/oversight/queries/status.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/frail_server.h"
#include "tests/support/open_work.h"
#include "tests/support/receiver.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

namespace {

struct Watched : TestDatabase {
    void define(const std::string& yaml, const std::string& settings = {}) const {
        applyText(*this, "channels: {hook: {kind: webhook, url: '" + receiver.url() + "', " + settings +
                             "}, box: {kind: in_app}}\n" + yaml);
    }
    void happen(const char* name, int count = 1, const char* payload = "{}") const {
        query("select count(*) from signalbox.emit_events($1, array_fill($3::jsonb, array[$2::int]))", name, count,
              payload);
    }
    void drain() const { Worker(*this).drain(); }
    /// As a worker's heartbeat would.
    void beat() const {
        query("select signalbox.report_worker('w', '{}', null, '{}'), signalbox.fold_counters(), "
              "signalbox.record_findings()");
    }
    QString work() const {
        return QString::fromStdString(openWorkMismatches(*this)) +
               text("select coalesce(string_agg(concat_ws(' ', count, kind, subject, waits_for), '; ' order by kind, "
                    "subject, waits_for), '')"
                    " from signalbox.open_work");
    }
    QString findings() const {
        return text("select coalesce(string_agg(concat_ws(' ', level, kind, subject, count), '; '), '') from "
                    "signalbox.findings()");
    }
    QString worst() const { return text("select message from signalbox.findings() limit 1"); }
    template <Query Struct>
    std::vector<typename Struct::Row> read(const Struct& wanted) const {
        LibpqReader reader(*this);
        std::vector<typename Struct::Row> rows;
        reader.snapshot([&] {
            if constexpr (ListFilter<Struct>)
                rows = ListQuery<Struct>{wanted}.read(reader, {}).rows;
            else
                rows = readRows(reader, wanted);
        });
        return rows;
    }

    Receiver receiver;
};

} // namespace

class OpenWorkTest : public QObject {
    Q_OBJECT

private slots:
    void everythingOpenSaysWhatItWaitsFor() {
        const Watched database;
        database.define(
            "routes:\n  r: {event: alert, to: [hook]}\n  d: {event: noise, to: [box], digest: {window: 1h}}\n"
            "schedules: {tick: {cron: '0 0 1 1 *', emit: tock}}\nworkflows:\n"
            "  sleeper: {event: go, concurrency: 1, steps: [{id: s, sleep: 1h}]}\n"
            "  waiter: {event: go, steps: [{id: w, wait_for: never, timeout: 1h}]}\n"
            "  parent: {event: go, steps: [{id: p, invoke: caller}]}\n"
            "  caller: {steps: [{id: c, call: hook}]}",
            "order_by: '{{event.payload.k}}'");
        database.happen("go", 2);
        database.happen("alert", 3, "{\"k\": 1}");
        database.happen("noise", 2);
        QCOMPARE(database.work(), "3 event alert worker; 2 event go worker; 2 event noise worker");
        drainWithoutSending(database);
        database.query("select signalbox.release_in_order()");
        QCOMPARE(
            database.work(),
            "1 effect box digest; 1 effect box time; 2 effect hook earlier_effect; 3 effect hook worker; "
            "2 execution caller reply; 2 execution parent child; 1 execution sleeper slot; 1 execution sleeper time; "
            "2 execution waiter event");
        database.query("select signalbox.pause_channel('hook', 'moving'), signalbox.set_queue_paused('default', true)");
        database.query("select signalbox.dispatch_events()");
        database.advanceClock(24h * 400);
        QCOMPARE(
            database.work(),
            "1 effect box digest; 1 effect box worker; 5 effect hook paused_channel; 2 execution caller person; "
            "2 execution parent person; "
            "1 execution sleeper paused_queue; 1 execution sleeper slot; 2 execution waiter paused_queue; 1 tick tick "
            "worker");
    }

    void aLineForASlotIsFoundWithItsStepAndItsTrend() {
        const Watched database;
        database.define("workflows: {order: {event: go, concurrency: 25, steps: [{id: check, emit: checked}, {id: "
                        "ship, call: hook}]}}");
        database.advanceClock(0s);
        for (int round = 0; round < 8; ++round) {
            database.happen("go", 50);
            drainWithoutSending(database);
            database.beat();
            QCOMPARE(database.findings().isEmpty(), round <= 6);
            database.advanceClock(5s);
        }
        database.happen("go", 50);
        drainWithoutSending(database);
        QCOMPARE(database.findings(), "attention task_behind order 425");
        VERIFY_CONTAINS(database.worst(), "order is behind at its step ship: 425 executions wait for a slot, the "
                                          "oldest for 40 s, and the line grows by ");
        QVERIFY(std::abs(database.number("select signalbox.backlog_trend('execution', 'order', 425)::int") - 600) <
                100);
        QVERIFY(database.number("select max(value) from signalbox.traffic_history where metric = 'lag_ms'") >= 35'000);
        QCOMPARE(
            database.read(database.read(FindingsQuery{}).at(0).rows().as<ExecutionFilter>().value()).at(0).waitsFor,
            WaitsFor::Slot);
        QCOMPARE(database.read(ExecutionFilter{.step = "ship", .revision = 1}).size(), 25U);
        QCOMPARE(database.read(ExecutionFilter{.step = "ship", .revision = 2}).size(), 0U);

        for (int round = 0; round < 4; ++round) {
            database.advanceClock(5s);
            database.query(
                "select signalbox.cancel_executions(array(select id from signalbox.executions where waits_for = 'slot'"
                " order by id desc limit 25))");
            database.beat();
        }
        VERIFY_CONTAINS(
            database.worst(),
            "325 executions wait for a slot, the oldest for 60 s, and the line will have drained in about ");
    }

    void aLineBehindThoseWhoRestIsWhatTheLimitIsFor() {
        const Watched database;
        database.define("workflows: {w: {event: go, concurrency: {limit: 1, by: '{{event.payload.k}}'}, steps: [{id: "
                        "s, sleep: 3d}]}}");
        database.query(
            "select count(signalbox.emit_event('go', jsonb_build_object('k', n % 40))) from generate_series(1, 55) n");
        database.drain();
        database.advanceClock(24h);
        QCOMPARE(database.work(), "15 execution w slot; 40 execution w time");
        QCOMPARE(database.findings(), "");
    }

    void anIdleChannelWithARateLimitIsOk() {
        const Watched database;
        database.define("routes: {r: {event: e, to: [hook]}}", "rate_limit: 1/1s");
        database.happen("e");
        database.drain();
        database.beat();
        database.advanceClock(2min);
        database.beat();
        QCOMPARE(database.findings(), "");
        QVERIFY(database.read(ChannelsQuery{}).at(0).state == FlowState::Active);
    }

    void whatWaitsBehindAnAcknowledgedFailureStillNeedsAPerson() {
        Watched database;
        database.define("routes: {r: {event: e, to: [hook]}}", "order_by: '{{event.payload.k}}'");
        database.receiver.answerNext({422});
        database.happen("e", 101, "{\"k\": 1}");
        database.drain();
        database.query("select signalbox.acknowledge_problems(array(select id from signalbox.problems))");
        QCOMPARE(database.work(), "100 effect hook person");
        QCOMPARE(database.findings(), "attention held_effects hook 100");
        database.query("select signalbox.discard_effects(array(select effect_key from signalbox.effects where status = "
                       "'failed'), 'no')");
        database.drain();
        QCOMPARE(database.work() + database.findings(), "");
    }

    void aLineBehindAnUndecidedCallNeedsAPerson() {
        Watched database;
        database.define("workflows:\n  w: {event: go, concurrency: 1, steps: [{id: p, invoke: caller}]}\n"
                        "  caller: {steps: [{id: c, call: hook}]}");
        database.receiver.answerNext(Answer::hangUp());
        database.happen("go", 4);
        database.drain();
        QCOMPARE(database.work(), "1 execution caller person; 4 execution w person");
        QCOMPARE(database.findings(),
                 "attention ambiguous hook 1; attention held_executions w 4; attention held_executions caller 1");
    }

    void aWorkflowThatNeedsItsOwnOnlySlotFails() {
        const Watched database;
        database.define("");
        Worker worker(database);
        worker.define({.name = "w",
                       .event = "go",
                       .run = [](Context& context) { context.invoke("again", "w"); },
                       .concurrency = Concurrency{1}});
        database.happen("go");
        worker.drain();
        VERIFY_CONTAINS(
            database.text("select string_agg(error, '') from signalbox.executions"),
            "w was not invoked: its concurrency is 1, and every slot is held by an execution that would wait for it");
        QCOMPARE(database.work(), "");
    }

    void executionsThatWaitForEachOtherNeedAPerson() {
        const Watched database;
        Worker worker(database);
        for (const auto& [name, other] : {std::pair{"a", "b"}, {"b", "a"}})
            worker.define({.name = name,
                           .event = "go",
                           .run = [other = other](Context& context) { context.invoke("other", other); },
                           .concurrency = Concurrency{1}});
        database.happen("go");
        worker.drain();
        QCOMPARE(database.work(), "2 execution a person; 2 execution b person");
        QCOMPARE(database.text("select signalbox.verdict()"), "attention");
    }

    void aScheduleThatTheEngineHasPausedIsFailing() {
        const Watched database;
        database.define("schedules: {tick: {cron: '* * * * *', emit: tock}}");
        database.advanceClock(2min);
        database.query(
            "select signalbox.give_up_matching(kind, name, head, 'it timed out') from signalbox.matcher_lanes()");
        QCOMPARE(database.work(), "1 tick tick person");
        QCOMPARE(database.worst(), "the schedule tick was paused by the engine, as it timed out");
        QCOMPARE(database.text("select signalbox.verdict()"), "failing");
        database.query("select signalbox.set_schedule_paused('tick', false)");
        QCOMPARE(database.findings(), "");
    }

    void aFullDiskIsFailingThoughNothingIsDue() {
        FrailServer server;
        const TestDatabase database(server.server());
        Worker(database).drain();
        server.setDiskFull(true);
        Worker worker(database);
        worker.start();
        const auto worst = [&] {
            return database.text("select coalesce(min(level || ' ' || message), '') from signalbox.findings()");
        };
        QVERIFY2(eventually([&] { return worst() == "failing the database's disk is full"; }), qPrintable(worst()));
        server.setDiskFull(false);
        QVERIFY(eventually([&] { return worst().isEmpty(); }));
    }

    void deliveriesOnAPausedChannelCountInTheLagAndItStaysAProblem() {
        Watched database;
        database.define("routes: {r: {event: e, to: [hook]}}");
        database.receiver.answerNext(Answer::hangUp());
        database.happen("e");
        database.drain();
        database.query("select signalbox.pause_channel('hook', 'moving', 'ana')");
        database.happen("e", 490);
        database.drain();
        database.advanceClock(10min);
        database.beat();
        QCOMPARE(database.number("select max(value) / 60000 from signalbox.traffic_history where metric = 'lag_ms'"),
                 10);
        database.query("select signalbox.resolve(effect_key, 'delivered', 'seen') from signalbox.effects where status "
                       "= 'ambiguous'");
        const ProblemRow problem = database.read(ProblemFilter{}).at(0);
        QVERIFY(problem.kind == ProblemKind::Paused && problem.paused);
        QCOMPARE(problem.count, 490);
    }

    void causesAreTrueAndCanBeRead() {
        Watched database;
        database.define("routes: {r: {event: e, to: [hook]}}", "pause_after: 0, timeout: 200ms, concurrency: 1");
        for (int answer = 0; answer < 3; ++answer)
            database.receiver.answerNext(
                {502, "<html>\r\n<head><title>502 Bad Gateway</title></head><body><h1>502</h1></body></html>"});
        database.receiver.answerNext({.action = Answer::Action::Stall});
        database.happen("e", 4);
        database.drain();
        QCOMPARE(database.worst(),
                 "4 deliveries on hook need a decision; 3 of them: answered 502: 502 Bad Gateway (and 1 more cause)");
        VERIFY_CONTAINS(database.text("select cause from signalbox.problems where count = 1"), "timed out after 200ms");
    }

    void aNearMissIsNoPaymentThatAnotherWaitIsFor() {
        const Watched database;
        database.define("events: {paid: {schema: {properties: {id: {type: string}, currency: {type: string}}}, "
                        "filterable: [id, currency]}}\n"
                        "workflows: {w: {event: go, steps: [{id: s, wait_for: paid, filter: {id: "
                        "['{{event.payload.id}}'], currency: [EUR]}}]}}");
        for (const char* id : {"inv-4765", "inv-4762"})
            Client(database).emit("go", {{"id", id}});
        for (const char* id : {"inv-4762", "inv-4766", "inv-4765"})
            Client(database).emit("paid", {{"id", id}, {"currency", "USD"}});
        database.drain();
        QCOMPARE(
            database.text("select string_agg(e.payload ->> 'id', ' ' order by e.seq) from signalbox.waits w, "
                          "signalbox.near_misses(execution_id) m"
                          " join signalbox.events e on e.id = m.event_id where w.filter -> 'id' ->> 0 = 'inv-4765'"),
            "inv-4766 inv-4765");
    }

    void aCounterGoesWithItsEventsAndTheTotalStays() {
        const Watched database;
        database.happen("once", 3);
        database.drain();
        database.advanceClock(24h * 60);
        database.happen("still");
        database.drain();
        QCOMPARE(database.text("select string_agg(subject, ' ') from signalbox.counters where metric = 'emitted'"),
                 "still");
        QCOMPARE(database.read(TotalsQuery{}).at(0).emitted, 4);
    }
};

SIGNALBOX_TEST(OpenWorkTest);
#include "open_work_test.moc"
