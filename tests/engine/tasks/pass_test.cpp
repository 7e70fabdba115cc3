#include "tests/support/engine_helpers.h"

#include <latch>
#include <random>

using namespace signalbox;
using namespace signalbox::test;

/// Steps that are gathered, and recorded for many executions at once.
class PassTest : public QObject {
    Q_OBJECT

    static void startMany(const Database& database, int count) {
        database.query("select count(*) from signalbox.emit_events('go', array(select jsonb_build_object('n', n) from "
                       "generate_series(1, $1::int) n))",
                       count);
    }

private slots:
    void manyExecutionsShareFewCommitsAndEachKeepsItsOrder() {
        const TestDatabase database;
        applyText(database, "channels: {inbox: {kind: in_app}}\nworkflows: {w: {event: go, steps: ["
                            "{id: a, emit: zulu, payload: '{{event.payload}}'}, {id: b, deliver: inbox},"
                            " {id: c, repeat: 2, steps: [{id: d, emit: alpha, payload: '{{event.payload}}'}]},"
                            " {id: e, emit: zulu, payload: '{{event.payload}}'}]}}");
        startMany(database, 1500);
        drainWithoutSending(database);
        QCOMPARE(database.text("select string_agg(distinct names, '; ') || ' ' || count(*) from (select "
                               "string_agg(name, ' ' order by seq) as names"
                               " from signalbox.events where dispatch_state = 'dispatched' group by payload) each_one"),
                 "go zulu alpha alpha zulu 1500");
        QCOMPARE(database.count("execution_steps s join signalbox.effects f on f.effect_key = s.result #>> '{}'"),
                 1500);
        QVERIFY(database.number("select count(distinct xmin::text) from signalbox.execution_outcomes") < 750);
    }

    void aRefusedStepFailsAloneAndRepeatsNoOther() {
        const TestDatabase database;
        applyText(database, "channels: {inbox: {kind: in_app}}");
        std::atomic<int> charges = 0;
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .event = "go", .run = [&](Context& ctx) {
                           ctx.step("charge", [&] { ++charges; });
                           ctx.emit("told", "told");
                           ctx.deliver("tell", {ctx.input()["n"].asInt() % 100 == 0 ? "nowhere" : "inbox"});
                       }});
        startMany(database, 300);
        worker.drain();
        QCOMPARE(database.count("executions where state = 'failed' and error like 'step tell: there is no channel%'"),
                 3);
        QCOMPARE(database.count("effects"), 297);
        QCOMPARE(database.count("events where name = 'told'"), 300);
        QCOMPARE(charges.load(), 300);
    }

    void ownStepsShareCommitsAndEachReturnsAfterItsOwn() {
        const TestDatabase database;
        std::atomic<int> unrecorded = 0;
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .event = "go", .run = [&](Context& ctx) {
                           Json result = ctx.step("work", [&] { return ctx.input()["n"]; });
                           unrecorded +=
                               1 - database.count("execution_steps where execution_id = $1", ctx.executionId());
                           return result;
                       }});
        startMany(database, 400);
        worker.drain();
        QCOMPARE(unrecorded, 0);
        QCOMPARE(database.count("executions where result = input -> 'n'"), 400);
        QVERIFY(database.number("select count(distinct xmin::text) from signalbox.execution_steps") < 400);
    }

    void everyKindOfStepKeepsItsMeaningInASharedCommit() {
        const TestDatabase database;
        applyText(database, "channels: {inbox: {kind: in_app}}");
        Worker worker(database, {.deliver = false});
        worker.define({.name = "child", .run = [](Context&) {}});
        worker.define({.name = "t", .event = "go", .run = [](Context& ctx) {
                           const std::string n = ctx.input()["n"].text();
                           const EventId keyed = ctx.emit("keyed", "keyed", ctx.input(), {.dedupeKey = n});
                           const EventId plain = ctx.emit("plain", "plain", ctx.input());
                           ctx.deliver("tell", {"inbox"});
                           ctx.start("start", "child", ctx.input());
                           ctx.step("own", [] {});
                           const EventId shared = ctx.emit("shared", "shared", Json::object(), {.dedupeKey = "all"});
                           return Json::array({Json(keyed.text()), Json(plain.text()), Json(shared.text())});
                       }});
        startMany(database, 300);
        worker.drain();
        QCOMPARE(database.count(
                     "executions x, signalbox.events k, signalbox.events p, signalbox.events s where task = 't' and "
                     "k.id = (result ->> 0)::uuid and k.payload = input and p.id = (result ->> 1)::uuid and "
                     "p.payload = input and s.id = (result ->> 2)::uuid"),
                 300);
        QCOMPARE(database.count("events where name <> 'go'"), 601);
        QCOMPARE(database.count("effects"), 300);
        QCOMPARE(database.count("executions where task = 'child'"), 300);
    }

    void aStepThatIsRefusedOrCancelledTakesNoOtherWithIt() {
        const TestDatabase database;
        std::latch allRun(8);
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .event = "go", .run = [&](Context& ctx) {
                           const auto n = ctx.input()["n"].asInt();
                           ctx.step("work", [&] {
                               if (n == 2)
                                   database.query("select signalbox.cancel_executions(array[$1::uuid])",
                                                  ctx.executionId());
                               allRun.arrive_and_wait();
                               return n == 1 ? Json::parse(std::string(65, '[') + std::string(65, ']'), 100) : Json(n);
                           });
                       }});
        startMany(database, 8);
        worker.drain();
        QCOMPARE(database.text("select string_agg(state, ' ' order by input -> 'n') from signalbox.executions"),
                 "failed cancelled" + QString(" completed").repeated(6));
        QCOMPARE(database.text("select string_agg(result::text, '' order by result) from signalbox.execution_steps "
                               "where step = 'work' and kind = 'step'"),
                 "345678");
    }

    void aTasksOwnStepSeesTheStepsBeforeIt() {
        const TestDatabase database;
        applyText(database, "channels: {old: {kind: in_app}}");
        applyText(database, "channels: {new: {kind: in_app, renamed_from: old}}");
        Worker worker(database, {.deliver = false});
        worker.define({.name = "t", .run = [&](Context& ctx) {
                           const EventId event = ctx.emit("a", "a");
                           const std::string key = ctx.deliver("b", {ctx.input().text()});
                           return ctx.step("c", [&] {
                               return database.count("events where id = $1", event) +
                                      database.count("effects where effect_key = $1", key);
                           });
                       }});
        for (const char* channel : {"new", "old"})
            Client(database).invoke("t", channel);
        worker.drain();
        QCOMPARE(database.count("executions where result = '2'"), 2);
        QCOMPARE(database.count("events"), 2);
    }

    void recordingTwiceOrWithAnOldTokenChangesNothing() {
        const TestDatabase database;
        applyText(database, "workflows: {w: {steps: [{id: s, sleep: 1s}]}}");
        const ExecutionId id = Client(database).invoke("w");
        const std::int64_t token = database.number("select token from signalbox.claim_jobs('w', null, '{}', 1, '1h')");
        const auto passUnder = [&](std::int64_t itsToken, const char* step, bool sleeps) {
            std::vector<Json> actions(1, {{"execution_id", id.text()},
                                          {"token", itsToken},
                                          {"kind", "emit"},
                                          {"step", step},
                                          {"name", step},
                                          {"key", EventId::generate().text()}});
            if (sleeps)
                actions.push_back({{"execution_id", id.text()},
                                   {"token", itsToken},
                                   {"kind", "park"},
                                   {"step", "nap"},
                                   {"name", "time"}});
            return actions;
        };
        const Json first = Json::array(passUnder(token, "first", false));
        std::vector<Json> both = passUnder(token - 1, "stale", true);
        std::ranges::copy(passUnder(token, "fresh", true), std::back_inserter(both));
        for (int time = 0; time < 2; ++time)
            database.query("select signalbox.record_actions($1, $2, $3)", id, token, first);
        for (int time = 0; time < 2; ++time)
            database.query("select signalbox.record_passes($1, $2, $3)", std::vector{id, id},
                           std::vector{token - 1, token}, Json::array(both));
        QCOMPARE(database.text("select string_agg(name, ' ' order by seq) from signalbox.events"), "first fresh");
    }

    void filtersCompileAlikeAloneAndTogether() {
        const TestDatabase database;
        applyText(database,
                  "events: {e: {schema: {properties: {s: {type: [string, 'null']}, i: {type: integer}, l: {items: "
                  "{type: string}},"
                  " o: {properties: {'a b': {type: boolean}}}}}, filterable: {s: s, i: i, l: 'l[]', deep: [o, a b]}}}");
        const std::map<std::string, std::vector<std::string>> entries{
            {"s", {"\"a\"", "[\"b\\\"%\"]", "null", "[\"a\", \"b\"]", "{\"prefix\": \"a\"}"}},
            {"i", {"1", "[-20]", "2.0", "[{\"gt\": 1}]"}},
            {"l", {"\"x\""}},
            {"deep", {"true", "[false]"}}};
        std::mt19937 random(17);
        for (int round = 0; round < 60; ++round) {
            std::vector<Json> filters(20, Json::object());
            const auto usual = random();
            for (Json& filter : filters) {
                auto fields = random() % 5 == 0 ? random() : usual;
                for (const auto& [field, choices] : entries) {
                    if ((fields /= 2) % 2 == 0)
                        filter.set(field, Json::parse(choices[random() % choices.size()]));
                }
            }
            QCOMPARE(
                database.text("select array_agg(c)::text from signalbox.compile_filters('e', $1) c", filters),
                database.text(
                    "select array_agg(c)::text from unnest($1::jsonb[]) f, signalbox.compile_filter('e', f, true) c",
                    filters));
        }
        for (const char* wrong :
             {"{\"i\": 1.5}", "{\"i\": \"1\"}", "{\"i\": []}", "{\"i\": [[1]]}", "{\"i\": 1, \"x\": 1}", "5"})
            VERIFY_CONTAINS(errorOf<InvalidInput>([&] {
                                database.query("select signalbox.compile_filters('e', array['{\"i\": 1}', $1::jsonb])",
                                               wrong);
                            }),
                            "filter");
    }
};

SIGNALBOX_TEST(PassTest);
#include "pass_test.moc"
