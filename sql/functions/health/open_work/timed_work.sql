-- The part of open_work that has not become an execution or an effect yet: debounces, fallbacks, alerts that wait for a mute to end,
-- and the open alerts, which wait for their resolution.
create or replace function signalbox.timed_work() returns setof signalbox.work_count
language plpgsql stable as $$
#variable_conflict use_column
declare
    v_now    timestamptz := signalbox.statement_time();
    v_if_due text := (select case when paused then 'paused_queue' else 'worker' end from signalbox.queues where name = 'internal');
begin
    return query
    select kind, subject, null::integer, 'internal', case when is_due then v_if_due else 'time' end, count(*), min(since)
    from (select 'debounce' as kind, t.name::text as subject, due_at <= v_now as is_due, case when due_at <= v_now then due_at else first_at end as since
          from signalbox.debounces join signalbox.tasks t on t.id = task_id
          union all
          select 'fallback', route, due_at <= v_now, case when due_at <= v_now then due_at else armed_at end from signalbox.fallbacks where due_at is not null
          union all
          select 'muted_alert', c.name, due_at <= v_now, case when due_at <= v_now then due_at else muted_at end
          from signalbox.muted_alerts join signalbox.channels c on c.id = channel_id) timers
    group by kind, subject, is_due
    union all
    select 'alert', t.route, null, 'internal', 'event', count(distinct key_hash), min(opened_at)
    from signalbox.alerts join signalbox.alert_terms t on t.id = terms_id where resolved_by is null group by t.route;
end
$$;
