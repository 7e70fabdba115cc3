#include "signalbox/core/template.h"
#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;

/// Wildcards, lists of names, and filters on lists.
class PatternTest : public QObject {
    Q_OBJECT

    const QString m_head = R"(events:
  gh.pull:
    schema:
      properties:
        repo: {type: string}
        labels: {type: array, items: {properties: {name: {type: string}, rank: {type: number}}}}
        grid: {type: array, items: {type: array, items: {type: number}}}
    filterable: {repo: repo, label: "labels[].name", rank: "labels[].rank", cell: "grid[][]"}
channels: {inbox: {kind: in_app}}
)";

    static QString routed(const RoutedRig& rig) {
        drainWithoutSending(rig);
        return rig.text("select string_agg(e.name, ' ' order by f.id) from signalbox.effects f join signalbox.events e "
                        "on e.id = event_id");
    }

private slots:
    void aPatternOrAListTakesItsNames_data() {
        QTest::addColumn<QString>("names");
        QTest::newRow("'gh.*'") << "gh.pull gh.a.b";
        QTest::newRow("[ghost, 'gh.p*']") << "gh.pull ghost";
        QTest::newRow("'*'") << "gh.pull gh.a.b gh ghost g%_";
        QTest::newRow("'g%*'") << "g%_";
        QTest::newRow("'signalbox.*'") << "signalbox.channel.paused";
    }

    void aPatternOrAListTakesItsNames() {
        QFETCH(QString, names);
        const RoutedRig rig;
        const QString event = QTest::currentDataTag();
        rig.define(m_head + "routes: {r: {event: " + event + ", to: [inbox]}}\nworkflows: {w: {event: " + event +
                   ", steps: [{id: s, sleep: 1h}]}}");
        for (const char* name : {"gh.pull", "gh.a.b", "gh", "ghost", "g%_"})
            rig.happen(name);
        rig.actions().pauseChannel("inbox");
        QCOMPARE(routed(rig), names);
        QCOMPARE(rig.count("executions"), names.split(' ').size());
    }

    void aPatternFiltersOnTheFieldsOfItsEventsAndTheTraceExplainsAMiss() {
        const RoutedRig rig;
        rig.define(m_head + "routes: {r: {event: 'gh.*', to: [inbox], filter: {repo: [core], label: [bug]}}}");
        rig.happen("gh.issue", R"({"repo": "core", "labels": [{"name": "bug"}]})");
        const EventId missed =
            rig.happen("gh.pull", R"({"repo": "core", "labels": [{"name": "docs"}, {"name": "ci"}]})");
        QCOMPARE(routed(rig), "gh.issue");
        VERIFY_CONTAINS(traceText(rig, EventFilter{.event = missed}), R"(label is ["docs","ci"], wanted "bug")");
    }

    void aListMatchesIfAnyElementDoes_data() {
        QTest::addColumn<QString>("matched");
        QTest::newRow("label: [bug]") << "both";
        QTest::newRow("label: [bug, ci]") << "both ci";
        QTest::newRow("label: [{not: bug}]") << "ci empty absent odd";
        QTest::newRow("label: [{not: [bug, ci]}]") << "empty absent odd";
        QTest::newRow("label: [{prefix: c, not: bug}]") << "ci";
        QTest::newRow("label: [{exists: true}]") << "both ci";
        QTest::newRow("label: [{exists: false}]") << "empty absent odd";
        QTest::newRow("rank: [{gt: 1, lt: 9}]") << "ci";
        QTest::newRow("cell: [4]") << "ci";
    }

    void aListMatchesIfAnyElementDoes() {
        const RoutedRig rig;
        rig.define(m_head + "routes: {r: {event: gh.pull, to: [inbox], filter: {" + QTest::currentDataTag() + "}}}");
        for (const char* payload :
             {R"({"repo": "both", "labels": [{"rank": 1}, {"name": 7}, {"name": "bug"}, {"name": "ci", "rank": 9}]})",
              R"({"repo": "ci", "labels": [{"name": "ci", "rank": 5}], "grid": [[1], 2, [3, 4]]})",
              R"({"repo": "empty", "labels": []})", R"({"repo": "absent"})",
              R"({"repo": "odd", "labels": {"name": "bug"}})"})
            rig.query("select signalbox.emit_event('gh.pull', $1)", payload);
        drainWithoutSending(rig);
        QTEST(rig.text("select string_agg(payload ->> 'repo', ' ' order by f.id) from signalbox.effects f"
                       " join signalbox.events e on e.id = event_id"),
              "matched");
    }

    void aWaitTakesAListToo() {
        const RoutedRig rig;
        rig.define(m_head + "workflows: {w: {event: go, steps: [{id: s, wait_for: gh.pull, filter: {label: "
                            "['{{event.payload.l}}']}}]}}");
        rig.happen("go", R"({"l": "ci"})");
        rig.happen("go", R"({"l": "docs"})");
        rig.happen("gh.pull", R"({"labels": [{"name": "bug"}, {"name": "ci"}]})");
        drainWithoutSending(rig);
        QCOMPARE(rig.text("select string_agg(state, ' ' order by id) from signalbox.executions"), "completed waiting");
    }

    void whatWouldNeverMatchIsRefused() {
        const RoutedRig rig;
        const auto refusal = [&](const QString& route) {
            return rig.refusalOf(m_head + "routes: {r: {to: [inbox], " + route + "}}");
        };
        VERIFY_CONTAINS(refusal("event: '*.paid'"), "would never match");
        VERIFY_CONTAINS(refusal("event: ['gh.*', gh.pull]"), "keep one");
        VERIFY_CONTAINS(refusal("event: []"), "1 to 100");
        VERIFY_CONTAINS(refusal("event: [gh.pull, other], filter: {repo: [a]}"), "not a filterable field of other");
        VERIFY_CONTAINS(refusal("event: gh.pull, filter: {repo: ['{{event.name}}']}"), "takes no placeholder");
        VERIFY_CONTAINS(rig.refusalOf(QString(m_head).replace("labels[].name", "repo[]")), "is no list");
    }

    void aPathIsLookedForInOneScopeAndLoneTagsLeaveNoLine() {
        const Json scope =
            Json::parse(R"({"address": {"city": "B"}, "items": [{"address": {}}], "bare": [{}, {}], "no": false})");
        VERIFY_CONTAINS(errorOf<InvalidInput>([&] { renderText("{{#items}}{{address.city}}{{/items}}", scope); }),
                        "has no value");
        QCOMPARE(renderText("{{#bare}}{{address.city}}{{/bare}}", scope), "BB");
        QCOMPARE(renderText("a\n  {{! why }}\r\nb {{! why }}\n", scope), "a\nb \n");
        QCOMPARE(renderText("{{#no}}\nx\n{{/no}}\n{{#bare}}\n\n-\n{{/bare}}\nend", scope), "\n-\n\n-\nend");
    }
};

SIGNALBOX_TEST(PatternTest);
#include "pattern_test.moc"
