#include "signalbox/signalbox.h"
#include "tests/faults/bad_week.h"

namespace signalbox::faults {
namespace {

/// A call of each public function, on rows that the workers are about to need. They can use the columns of `targets`.
const std::map<std::string, std::string> publicCalls{
    {"emit_event", "('order.released', p_dedupe_key => last_order)"},
    {"emit_events", "('order.released', array['{}']::jsonb[], array[last_order])"},
    {"event_schema", "('order.placed')"},
    {"schema_version", "()"},
    {"build_effect_key", "(event, 'down')"},
    {"delivery_id", "(failed)"},
    {"list_ambiguous", "()"},
    {"get_effect_metrics", "()"},
    {"plan_replay", "(array[event])"},
    {"near_misses", "(execution)"},
    {"lock_holders", "()"},
    {"findings", "()"},
    {"verdict", "()"},
    {"events_about", "('order', last_order)"},
    {"erase_about", "('order', last_order, 'n')"},
    {"erase_field", "(array(select event_id from signalbox.executions where id = execution), 'n', 'n')"},
    {"reconcile_effects", "(array[ambiguous], 'delivered', 'log', 'n', array['line'])"},
    {"redeliver_effects", "(array(select effect_key from signalbox.effects where channel = 'healthy'), 'n')"},
    {"reopen_effects", "(array(select effect_key from signalbox.effects), 'n')"},
    {"acknowledge_problems", "(array(select id from signalbox.problems))"},
    {"mute_channel", "('healthy', '1h', 'n')"},
    {"unmute_channel", "('down') from signalbox.mute_channel('down', '1h', 'n')"},
    {"admit_quarantined", "(kept, '[{\"name\": \"by hand\", \"payload\": {}}]')"},
    {"discard_quarantined", "(array[kept], 'n')"},
    {"set_schedule_paused", "('yearly', true)"},
    {"run_schedule", "('yearly')"},
    {"set_schedule", "(last_order, '@yearly', 'UTC', 'year.passed')"},
    {"remove_schedule", "('mine') from signalbox.set_schedule('mine', '@yearly', 'UTC', 'year.passed')"},
    {"move_executions", "(array(select execution_id from signalbox.waits))"},
    {"resolve", "(ambiguous, 'resend', 'n')"},
    {"resolve_effects", "(array[ambiguous], 'discard', 'n')"},
    {"retry_failed_effects", "(array[failed])"},
    {"discard_effects", "(array[failed, ambiguous], 'n')"},
    {"pause_channel", "('down')"},
    {"resume_channel", "('down')"},
    {"send_test_message", "('healthy')"},
    {"reclaim_leases", "()"},
    {"mark_inbox_read", "(array(select effect_id from signalbox.inbox_messages))"},
    {"adopt_database", "('moved', 'n')"},
    {"doubt_pending_effects",
     "('n') from (select count(signalbox.pause_channel(name)) from signalbox.channels) paused"},
    {"invoke_task", "('chase', p_dedupe_key => 'k')"},
    {"retry_executions", "(array(select id from signalbox.executions where state in ('failed', 'cancelled')))"},
    {"cancel_executions", "(array(select execution_id from signalbox.waits))"},
    {"resume_wait", "(execution, 'payment', signalbox.emit_event('invoice.paid'))"},
    {"time_out_waits", "(array(select id from signalbox.waits))"},
    {"set_queue_paused", "('healthy', true)"},
    {"remove_task", "('fragile')"},
    {"replay_events", "(array[event])"},
    {"retry_dispatch", "(array[event])"},
    {"discard_dispatch", "(array[event])"},
    {"start_maintenance", "()"},
    {"continue_maintenance", "(run) from signalbox.start_maintenance() run"},
    {"claim_effect", "(event, 'shipping', 'psql', '1 hour')"},
    {"mark_sending", "(claimed, 'psql', token)"},
    {"commit_effect", "(claimed, 'psql', token)"},
    {"mark_ambiguous", "(claimed, 'psql', token, 'n')"},
    {"reclaim_expired_leases", "('psql')"},
    {"record_duplicate_suppression", "(failed, 'psql', 'n')"},
    {"grant_roles", "()"}};

const char* const targetsOfCalls = R"(
    create temporary table targets as
    select $1::text as last_order, f.event_id as event, f.effect_key as failed, a.effect_key as ambiguous,
           c.effect_key as claimed, c.token, signalbox.quarantine_delivery('s', $1, 'why', '{}', 'body') as kept,
           (select execution_id from signalbox.waits order by id desc limit 1) as execution
    from (select * from signalbox.effects where status = 'failed' order by id desc limit 1) f,
         signalbox.claim_effect(signalbox.emit_event('by hand'), 'down', 'psql', '1 hour') a,
         signalbox.mark_ambiguous(a.effect_key, 'psql', a.token, 'n') doubted,
         signalbox.claim_effect(signalbox.emit_event('by hand'), 'down', 'psql', '1 hour') c)";

} // namespace

std::vector<BadWeek::Trouble> BadWeek::troubles() {
    return {{"no worker for longer than the retention", &BadWeek::outage},
            {"a queue is paused for longer than the retention", &BadWeek::pausedQueue},
            {"dispatch is paused for longer than the retention", &BadWeek::pausedDispatch},
            {"the clock is set back", &BadWeek::clockSetBack},
            {"the clock is an hour ahead for a moment", &BadWeek::clockAhead},
            {"a transaction is left open around each public function", &BadWeek::openTransactions},
            {"an apply is left open", &BadWeek::openApply},
            {"three workers have 6 connections between them", &BadWeek::connectionLimit},
            {"statement_timeout is 500 ms, and one event name is slow", &BadWeek::statementTimeout},
            {"one job kills its worker, and one result cannot be stored", &BadWeek::poisonJob}};
}

void BadWeek::outage() {
    expectNone("effects where status = 'pending'");
    m_workers.reset();
    placeOrders(m_options.ordersPerTrouble);
    payOrders();
    moveClock(std::chrono::days(between(3, 9)));
}

void BadWeek::pausedQueue() {
    pauseQueue("default", true);
    placeOrders(m_options.ordersPerTrouble);
    payOrders();
    expectPulse();
    expectNone("effects where status = 'pending'");
    moveClock(std::chrono::days(between(3, 9)));
    runMaintenance(m_database);
    expectPulse();
    pauseQueue("default", false);
}

void BadWeek::pausedDispatch() {
    placeOrders(m_options.ordersPerTrouble);
    pauseQueue("internal", true);
    payOrders();
    expectNone("effects where status = 'pending'");
    moveClock(std::chrono::days(between(3, 9)));
    runMaintenance(m_database);
    pauseQueue("internal", false);
}

void BadWeek::clockSetBack() {
    placeOrders(m_options.ordersPerTrouble);
    moveClock(-std::chrono::seconds(between(2, 3600)));
    payOrders();
}

void BadWeek::clockAhead() {
    moveClock(std::chrono::hours(1));
    placeOrders(m_options.ordersPerTrouble);
    expectPulse();
    payOrders();
    moveClock(-std::chrono::hours(1));
}

void BadWeek::openTransactions() {
    for (const Row function : m_database.query("select name from signalbox.public_api where kind = 'function'"
                                               " and name not like '%_definitions' order by name")) {
        const std::string name = function[0].text();
        m_trouble = "an open transaction around " + name;
        // The last one is paid.
        placeOrders(m_placed % 10 == 7 ? 4 : 3);
        expectPulse();
        expectNone("jobs where queue = 'default'");
        expectNone("effects where status = 'pending' and channel = 'down'");
        if (!m_violations.empty())
            return;

        Connection psql(m_url);
        psql.query(targetsOfCalls, std::to_string(m_placed));
        {
            const Transaction leftOpen(psql);
            psql.query("select from targets, lateral (select signalbox." + name + publicCalls.at(name) +
                       " offset 0) call");
            payOrders();
            // That one is for a database whose channels are all paused.
            if (name != "doubt_pending_effects")
                expectPulse();
        }
        psql.query("select signalbox.commit_effect(claimed, 'psql', token), signalbox.resolve(ambiguous, 'discard', "
                   "'n') from targets");
        expectReleases();
    }
}

void BadWeek::openApply() {
    Connection psql(m_url);
    const Transaction leftOpen(psql);
    // What apply_definitions begins with.
    psql.query("select signalbox.lock_to_define('operators'), signalbox.lock_to_define('dispatch')");
    placeOrders(m_options.ordersPerTrouble);
    payOrders();
    const std::string holder =
        "dispatch waits for process " + psql.query("select pg_backend_pid()").value().text() + " %";
    expect("what has to wait says for whom",
           [&] { return !m_database.query("select from signalbox.troubles where message like $1", holder).empty(); });
}

void BadWeek::connectionLimit() {
    restartSessions("connection limit 6");
    placeOrders(m_options.ordersPerTrouble);
    payOrders();
    expectPulse();
    expectReleases();
    m_database.query("alter role week connection limit -1");
}

void BadWeek::statementTimeout() {
    m_database.query("select signalbox.invoke_task('threshold') from generate_series(1, 1000)");
    expectNone("jobs where queue = 'meters'");
    expectNone("new_waits");
    restartSessions("set statement_timeout = 500");
    m_database.query("select signalbox.emit_events('reading', array_fill('{\"value\": 1}'::jsonb, array[1000]))");
    placeOrders(m_options.ordersPerTrouble);
    payOrders();
    expectPulse();
    Client(m_database).emit("reading", {{"value", 1'000'000}});
    expect("every wait takes its event", [this] {
        return m_database
            .query("select from signalbox.executions where task = 'threshold' and state <> 'completed' limit 1")
            .empty();
    });
    restartSessions("reset statement_timeout");
}

void BadWeek::poisonJob() {
    const std::string ids = m_database
                                .query("select array(select signalbox.invoke_task('fragile', jsonb_build_object("
                                       " case n when $1 then 'kills' when $2 then 'unstorable' else 'n' end, n))"
                                       " from generate_series(1, 200) n)",
                                       between(50, 100), between(101, 200))
                                .value()
                                .text();
    placeOrders(m_options.ordersPerTrouble);
    payOrders();
    expectPulse();
    expectNone("jobs where queue = 'fragile'");
    if (!m_database
             .query("select from signalbox.executions where id = any ($1::uuid[]) and (state = 'completed') <> (input "
                    "? 'n')",
                    ids)
             .empty())
        m_violations["only the culprit fails"].push_back(m_trouble);
}

} // namespace signalbox::faults
