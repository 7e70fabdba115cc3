#include "signalbox/worker/services/scan_pacer.h"
#include "tests/support/engine_helpers.h"

using namespace signalbox;
using namespace signalbox::test;
using namespace std::chrono_literals;

class HeldSnapshotTest : public QObject {
    Q_OBJECT

    static constexpr const char* definitions =
        "channels: {inbox: {kind: in_app}}\nroutes: {r: {event: e, to: inbox}}\n"
        "workflows: {note: {event: e, steps: [{id: rare, if: event.payload.rare, emit: noted}]}}";

    static void emitMany(const Database& database, int count) {
        database.query("select signalbox.emit_events('e', array_fill('{}'::jsonb, array[$1::int]))", count);
    }

private slots:
    void costlyScansGetATenthOfTheTime() {
        const ScanPacer::Clock::time_point start{1h};
        ScanPacer pacer(false);
        QVERIFY(pacer.isDue(start));
        pacer.scanned(start, 0, start + 4ms);
        QVERIFY(pacer.isDue(start + 4ms));
        pacer.scanned(start, 1000, start + 100ms);
        QVERIFY(pacer.isDue(start + 100ms));
        pacer.scanned(start, 10, start + 100ms);
        QVERIFY(!pacer.isDue(start + 999ms));
        QVERIFY(pacer.isDue(start + 1s));
        pacer.scanned(start, 0, start + 60s);
        QVERIFY(pacer.isDue(start + 65s));

        ScanPacer draining(true);
        draining.scanned(start, 0, start + 100ms);
        QVERIFY(draining.isDue(start + 100ms));
    }

    void aBacklogKeepsItsMarksForAWhile() {
        const ScanPacer::Clock::time_point start{1h};
        ScanPacer pacer(false);
        QVERIFY(pacer.startsOver(true, start));
        QVERIFY(!pacer.startsOver(true, start + 199ms));
        QVERIFY(pacer.startsOver(true, start + 200ms));
        QVERIFY(pacer.startsOver(false, start + 201ms));
    }

    void aClaimFromATimeOnReadsNoneOfTheDeadRows() {
        const TestDatabase database;
        applyText(database, definitions);
        Connection holder(database.url());
        holder.script("begin isolation level repeatable read; select pg_current_xact_id()");
        emitMany(database, 2000);
        Worker(database).drain();
        const Timestamp drainedAt = database.query("select signalbox.now()").value().timestamp();
        emitMany(database, 1);
        database.query("select signalbox.run_matcher()");

        Connection worker(database.url());
        const auto rowsReadBy = [&](const std::string& claim, Timestamp from) -> std::int64_t {
            const char* read = "select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class "
                               "where relnamespace = 'signalbox'::regnamespace";
            const Transaction undone(worker);
            const auto before = worker.query(read).value().integer();
            const bool claimedOne = worker.query("select count(token) from " + claim, from).value().integer() == 1;
            return claimedOne ? worker.query(read).value().integer() - before : -1;
        };
        for (const char* claim :
             {"signalbox.claim_jobs('w', null, '{}', 9, '1h', p_from => $1)",
              "signalbox.start_sends('w', (select generation from signalbox.catalog), "
              "(select jsonb_agg(jsonb_build_object('id', id, 'in_flight', 0, 'from', "
              "$1::timestamptz)) from signalbox.channels), null), signalbox.send_contents(effect_ids)"}) {
            QVERIFY2(rowsReadBy(claim, Timestamp{}) > 2000, claim);
            const auto rows = rowsReadBy(claim, drainedAt);
            QVERIFY2(rows > 0 && rows < 200, claim);
        }
    }

    void aDrainFindsWhatComesDueBehindItsBacklog() {
        const TestDatabase database;
        std::atomic<int> runs = 0;
        Worker worker(database);
        worker.define({.name = "t", .run = [&](Context&) {
                           if (++runs == 4000)
                               database.connection()->script(
                                   "select set_config('signalbox.fake_now', (now() - interval '1h')::text, true); "
                                   "select signalbox.invoke_task('t')");
                       }});
        database.query("select count(signalbox.invoke_task('t')) from generate_series(1, 8000)");
        worker.drain();
        QCOMPARE(database.count("executions where state = 'completed'"), 8001);
    }

    // The two functions stand for queues with a million dead rows at their heads.
    void whatComesDueBehindTheWorkerIsStillFound() {
        const TestDatabase database;
        applyText(database, definitions);
        database.connection()->script(R"(
            create sequence partial_claims;
            alter function signalbox.job_sources rename to quick_job_sources;
            create function signalbox.job_sources(p_from timestamptz) returns table (queue text, task_id integer)
            language sql as $$ select case when isfinite(p_from) then nextval('public.partial_claims')::text
                                           else pg_sleep(0.1)::text end;
                               select * from signalbox.quick_job_sources(p_from) $$;
            alter function signalbox.channels_with_work rename to quick_channels_with_work;
            create function signalbox.channels_with_work() returns setof integer
            language sql as $$ select pg_sleep(0.1); select signalbox.quick_channels_with_work() $$)");
        const auto finished = [&](int count) {
            return eventually([&] {
                return database.count("effects where status = 'delivered'") == count &&
                       database.count("executions where state = 'completed'") == count;
            });
        };
        Worker worker(database);
        worker.start();
        emitMany(database, 20);
        QVERIFY(finished(20));
        QVERIFY(eventually([&] { return database.number("select last_value from partial_claims") > 1; }));

        // As if its transaction had taken an hour to commit.
        database.connection()->script("begin; select set_config('signalbox.fake_now', (now() - interval '1h')::text, "
                                      "true); select signalbox.emit_event('e'); select signalbox.dispatch_events(); "
                                      "commit");
        QVERIFY(finished(21));
    }
};

SIGNALBOX_TEST(HeldSnapshotTest);
#include "held_snapshot_test.moc"
