-- The part of open_work that is the matcher's: events that are not dispatched, and ticks that are due.
create or replace function signalbox.undispatched_work() returns setof signalbox.work_count
language plpgsql stable as $$
declare
    v_waits_for text := (select case when paused then 'paused_queue' else 'worker' end from signalbox.queues where name = 'internal');
begin
    return query
    select 'event', name::text, null::integer, 'internal', v_waits_for, sum(size)::bigint, min(emitted_at)
    from signalbox.internal_queue group by name
    union all
    select 'event', (select name from signalbox.event_log where id = event_id)::text, null, 'internal', 'person', count(*), min(failed_at)
    from signalbox.dispatch_failures where state = 'failed' group by 2
    union all
    select 'tick', name::text, null, 'internal', v_waits_for, 1, next_at
    from signalbox.schedule_states where next_at <= (select signalbox.statement_time())
    union all
    select 'tick', name::text, null, 'internal', 'person', 1, stuck_at from signalbox.schedule_states where stuck_at is not null;
end
$$;
