#include "tests/support/open_work.h"

namespace signalbox::test {

std::string openWorkMismatches(const Database& database) {
    // A row cannot know that a person is what it waits for in the end, so that is left out of the second comparison.
    return database
        .query(R"(
        with shown as materialized (select * from signalbox.open_work),
        recount as (
            select 'event' as kind, name::text as subject, count(*) from signalbox.events
            where dispatch_state in ('queued', 'failed') group by 2
            union all select 'execution', task, count(*) from signalbox.executions where finished_at is null group by 2
            union all select 'effect', channel, count(*) from signalbox.effects where status = 'pending' group by 2
            union all select 'tick', name, 1 from signalbox.schedule_states
            where next_at <= signalbox.statement_time() or stuck_at is not null
            union all select 'debounce', name, count(*) from signalbox.debounces join signalbox.tasks t on t.id = task_id group by 2
            union all select 'fallback', route, count(*) from signalbox.fallbacks where due_at is not null group by 2
            union all select 'muted_alert', channel, count(*) from signalbox.effects
            where id in (select effect_id from signalbox.muted_alerts) group by 2
            union all select 'alert', route, count(distinct key_hash) from signalbox.alerts
            join signalbox.alert_terms t on t.id = terms_id where resolved_by is null group by 2
        ), reasons as (
            select task::text as subject, waits_for, count(*) from signalbox.executions where finished_at is null group by 1, 2
        )
        select coalesce(string_agg(mismatch, '; '), '') from (
            select format('%s %s shows %s, not %s', kind, subject, s.count, r.count)
            from (select kind, subject, sum(count) as count from shown group by 1, 2) s full join recount r using (kind, subject)
            where s.count is distinct from r.count
            union all
            select format('%s shows %s for %s, not %s', subject, s.count, waits_for, r.count)
            from (select * from shown where kind = 'execution') s full join reasons r using (subject, waits_for)
            where s.count is distinct from r.count
              and subject not in (select subject from shown where waits_for in ('person', 'paused_queue'))
            union all
            select format('%s %s has %s for %s since %s', kind, subject, count, waits_for, oldest_at) from shown
            where count <= 0 or oldest_at is null) found(mismatch))")
        .value()
        .text();
}

} // namespace signalbox::test
