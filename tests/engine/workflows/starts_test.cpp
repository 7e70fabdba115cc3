#include "tests/engine/effects/routed_rig.h"
#include "tests/engine/oversight/trace_text.h"
#include "tests/support/open_work.h"
#include "tests/support/test_main.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class StartsTest : public QObject {
    Q_OBJECT

    static QString with(const QString& terms) {
        return "workflows: {w: {event: go, " + terms +
               ", steps: [{id: s, emit: started}], result: '{{event.payload.n}}'}}";
    }
    static EventId go(const RoutedRig& rig, const char* user, int n) {
        return rig.happen("go", Json{{"user", user}, {"n", n}}.dump());
    }
    static QString results(const RoutedRig& rig) {
        return rig.text("select string_agg(result::text, ' ' order by result) from signalbox.executions");
    }

private slots:
    void aDebounceStartsWithTheLastEventWhetherWorkersKeepUpOrNot_data() {
        QTest::addColumn<bool>("keepsUp");
        QTest::newRow("keeping up") << true;
        QTest::newRow("outage") << false;
    }
    void aDebounceStartsWithTheLastEventWhetherWorkersKeepUpOrNot() {
        QFETCH(bool, keepsUp);
        const RoutedRig rig;
        rig.define(with("debounce: {period: 5m, by: '{{event.payload.user}}', max: 10m}"));
        rig.advanceClock(1s);
        go(rig, "bob", 9);
        rig.happen("go", "{\"n\": 7}");
        rig.happen("go", "{\"n\": 8}");
        // At 0, 4 and 8 minutes, which `max` ends; then at 12, and alone at 18.
        int n = 0;
        for (const int minutes : {4, 4, 4, 6, 6}) {
            go(rig, "ada", ++n);
            keepsUp ? rig.pass(std::chrono::minutes(minutes)) : rig.advanceClock(std::chrono::minutes(minutes));
        }
        rig.drain();
        QCOMPARE(results(rig), "3 4 5 7 8 9");
        QCOMPARE(rig.count("debounced_events"), 2);
    }

    void aDebouncedEventSaysSoAndIsNotReplayed() {
        const RoutedRig rig;
        rig.define(with("debounce: 30d"));
        const EventId first = go(rig, "ada", 1);
        const EventId last = go(rig, "ada", 2);
        rig.drain();
        VERIFY_CONTAINS(traceText(rig, EventFilter{.event = first}), "Debounced: it did not start w");
        VERIFY_CONTAINS(traceText(rig, EventFilter{.event = last}), "It starts w when its debounce ends");
        QVERIFY(!traceText(rig, EventFilter{.event = last}).contains("A replay would catch up"));
        QCOMPARE(rig.text("select concat_ws(' ', kind, subject, waits_for, count) from signalbox.open_work"),
                 "debounce w time 1");
        QCOMPARE(rig.count("replay_events(array[$1, $2]::uuid[]) where outcome = 'already_run'", first, last), 2);
        // Maintenance keeps it past its retention, and an apply shortens its wait.
        rig.pass(20 * 24h);
        QCOMPARE(results(rig), "");
        rig.define(with("debounce: 5m"));
        rig.drain();
        QCOMPARE(results(rig), "2");
        VERIFY_CONTAINS(rig.refusalOf(with("debounce: {period: 1h, max: 5m}")), "a max between that and 30d");
    }

    void aBusyKeyDelaysNoOtherAndAnOutageMakesNoBurst() {
        const RoutedRig rig;
        rig.define(with("rate_limit: {rate: 10/m, by: '{{event.payload.user}}'}"));
        rig.advanceClock(1s);
        for (int n = 1; n <= 5; ++n)
            go(rig, "busy", n);
        go(rig, "calm", 9);
        rig.drain();
        QCOMPARE(results(rig), "1 9");
        QCOMPARE(rig.text("select waits_for || count from signalbox.open_work"), "rate_limit4");
        QCOMPARE(openWorkMismatches(rig), "");
        VERIFY_CONTAINS(traceText(rig, ExecutionFilter{.waitsFor = WaitsFor::RateLimit}), "under the rate_limit");
        rig.pass(5s);
        QCOMPARE(results(rig), "1 9");
        rig.pass(1s);
        QCOMPARE(results(rig), "1 2 9");
        rig.pass(2h);
        QCOMPARE(results(rig), "1 2 3 9");
        QCOMPARE(rig.count("findings() where message like '%2 executions wait for its rate_limit%'"), 1);
        rig.define(with("priority: 1"));
        rig.drain();
        QCOMPARE(results(rig), "1 2 3 4 5 9");
    }

    void theRateHoldsBehindASlotAndAPausedQueue() {
        const RoutedRig rig;
        rig.define(with("rate_limit: 1/m, concurrency: 2, cancel_on: stop"));
        rig.query("select signalbox.set_queue_paused('default', true)");
        rig.advanceClock(1s);
        for (int n = 1; n <= 4; ++n)
            go(rig, "ada", n);
        for (int round = 0; round < 4; ++round)
            rig.pass(2min);
        rig.query("select signalbox.set_queue_paused('default', false)");
        rig.drain();
        QCOMPARE(results(rig), "1");
        rig.pass(1min);
        QCOMPARE(results(rig), "1 2");
        rig.happen("stop");
        rig.pass(1min);
        QCOMPARE(rig.count("executions where state = 'cancelled'"), 2);
        QCOMPARE(rig.count("rate_lines") + rig.count("slots"), 0);
    }
};

SIGNALBOX_TEST(StartsTest);
#include "starts_test.moc"
