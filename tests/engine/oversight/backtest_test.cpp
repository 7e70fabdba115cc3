#include "signalbox/oversight/review/backtest.h"

#include "tests/support/engine_helpers.h"

#include <random>
#include <set>

using namespace signalbox;
using namespace signalbox::test;

namespace {

std::string diskDefinitions(const std::string& rest, const std::string& schema = {}) {
    return "events: {disk.full: {schema: {properties: {host: {type: string}, percent: {type: number}}" + schema +
           "}, filterable: [host, percent]}}\n" + rest;
}

Backtest backtestOf(const Database& database, const std::string& yaml, Progress& progress) {
    const CheckedDefinitions checked({DefinitionsFile{"f", yaml}}, CheckedDefinitions::outsideEvents(database));
    checked.requireValid();
    return backtest(database, checked, database.query("select signalbox.now() - interval '1 day'").value().timestamp(),
                    progress);
}

Backtest backtestOf(const Database& database, const std::string& yaml) {
    Progress progress;
    return backtestOf(database, yaml, progress);
}

void emitDisks(const Database& database, int count) {
    database.query("select count(*) from signalbox.emit_events('disk.full', array(select jsonb_build_object('host', "
                   "'h' || n % 3, 'percent', n % 100)"
                   " from generate_series(1, $1::int) n))",
                   count);
}

} // namespace

class BacktestTest : public QObject {
    Q_OBJECT

private slots:
    void itPredictsWhatTheEngineThenDoes() {
        std::mt19937 random(2026);
        const auto pick = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
        const auto someDefinitions = [&] {
            const auto trigger = [&] {
                return "event: " + pick({"disk.full", "'disk.*'", "'*'"}) + ", filter: " +
                       pick({"{}", "{host: [h1, h2]}", "{percent: [{gte: 70}, 5]}",
                             "{host: [{not: h0}], percent: [{lt: 30}]}"});
            };
            std::string yaml = "channels: {a: {kind: in_app}, b: {kind: in_app}}\nroutes:\n";
            for (const char* route : {"r1", "r2", "r3"})
                yaml += std::string("  ") + route + ": {" + trigger() + ", to: " + pick({"a", "b", "[a, b]"}) + "}\n";
            return diskDefinitions(yaml + "workflows: {w: {" + trigger() + ", steps: [{id: s, sleep: 1h}]}}");
        };
        const auto reached = [](const TestDatabase& database, const std::string& yaml) {
            applyText(database, yaml);
            emitDisks(database, 100);
            Client(database).emit("disk.slow", {{"percent", 99}});
            drainWithoutSending(database);
            std::map<std::string, std::set<std::string>> byTarget;
            for (const Row row : database.query(
                     "select channel, e.payload from signalbox.effects join signalbox.events e on e.id = event_id"
                     " union select task, input from signalbox.executions"))
                byTarget[row[0].text()].insert(row[1].text());
            return byTarget;
        };
        for (int round = 0; round < 6; ++round) {
            const std::string proposed = someDefinitions();
            const TestDatabase today;
            auto before = reached(today, someDefinitions());
            auto after = reached(TestDatabase(), proposed);
            Backtest result = backtestOf(today, proposed);
            QCOMPARE(result.events, 101);
            for (const std::string name : {"a", "b", "w"}) {
                const Backtest::Target& target = (name == "w" ? result.workflows : result.channels)[name];
                const auto both = std::ranges::count_if(
                    before[name], [&](const std::string& event) { return after[name].contains(event); });
                QCOMPARE(target.unchanged.count, both);
                QCOMPARE(target.added.count, std::ssize(after[name]) - both);
                QCOMPARE(target.removed.count, std::ssize(before[name]) - both);
            }
        }
    }

    void itNamesWhatANewSchemaOrTemplateWouldFailOn() {
        const TestDatabase database;
        applyText(database,
                  diskDefinitions("channels: {old: {kind: in_app}, hook: {kind: webhook, url: 'https://a.example/'}}\n"
                                  "routes: {r: {event: disk.full, to: old}, s: {event: disk.full, to: hook}}"));
        Client(database).emit("disk.full", {{"host", "too old"}});
        database.advanceClock(std::chrono::days(2));
        Client(database).emit("disk.full", {{"host", "db1"}, {"percent", 97}});
        Client(database).emit("disk.full", {{"host", "db2"}});

        // Nothing can be written, and the matcher's lock is taken.
        Connection holder(database.url());
        const Transaction held(holder);
        holder.query("select signalbox.lock_matcher()");
        database.query("alter database " + database.name() + " set default_transaction_read_only = on");
        const Json result = backtestOf(Database(database.url()), diskDefinitions(R"(
channels: {new: {kind: in_app, renamed_from: old}, hook: {kind: webhook, url: 'https://a.example/{{event.payload.percent}}'}}
routes: {r: {event: disk.full, to: new, message: 'At {{event.payload.percent}}'}, s: {event: disk.full, to: hook}}
workflows: {w: {event: disk.full, steps: [{id: a, emit: e, payload: '{{event.payload.percent}}'}]}}
)",
                                                                                 ", required: [percent]"))
                                .asJson();
        QCOMPARE(result["events"], Json(2));
        QCOMPARE(result["channels"].keys(), (std::vector<std::string>{"hook", "new"}));
        const Json& renamed = result["channels"]["new"];
        QCOMPARE(renamed["unchanged"], Json(2));
        QCOMPARE(renamed["samples"]["unchanged"].items().at(1)["text"], Json("At 97"));
        VERIFY_CONTAINS(renamed["samples"]["unfilled"].dump().c_str(), "event.payload.percent");
        for (const Json* target : {&renamed, &result["channels"]["hook"], &result["workflows"]["w"]})
            QCOMPARE((*target)["unfilled"], Json(1));
        QCOMPARE(result["refused"]["disk.full"]["count"], Json(1));
    }

    void itCountsAcrossBatchesAndCanBeStopped() {
        const TestDatabase database;
        emitDisks(database, 12'000);
        for (int large = 0; large < 10; ++large)
            Client(database).emit("disk.full", {{"dump", std::string(900'000, 'x')}});
        const std::string yaml =
            diskDefinitions("channels: {a: {kind: in_app}}\nroutes: {r: {event: disk.full, to: a}}");
        QCOMPARE(backtestOf(database, yaml).channels["a"].added.count, 12'010);

        Progress progress([&](std::int64_t, std::int64_t, const std::string&) { progress.requestStop(); });
        const Backtest part = backtestOf(database, yaml, progress);
        QVERIFY(part.stopped);
        QCOMPARE(part.events, 5);
    }
};

SIGNALBOX_TEST(BacktestTest);
#include "backtest_test.moc"
