-- The part of open_work that is executions. It begins with the counts of what their rows say, and moves over those for which
-- that is no longer the whole truth: their time has come, a worker holds them, or they are stuck.
create or replace function signalbox.live_work() returns setof signalbox.work_count
language plpgsql stable as $$
#variable_conflict use_column
declare
    v_now     timestamptz := signalbox.statement_time();
    v_is_held boolean := signalbox.hold_reason() is not null;
begin
    return query
    with counted as materialized (
        select task_id, queue, waits_for, sum(count) as count from signalbox.live_executions group by 1, 2, 3
    ), sources as materialized (
        select distinct task_id, queue from counted where waits_for not in ('slot', 'rate_limit', 'cancel_on')
    ), moves(task_id, queue, was, waits_for, count, oldest_at) as materialized (
        select task_id, queue, waits_for, 'worker', count(*), null::timestamptz from signalbox.jobs
        where waiting_since is not null and run_at <= v_now group by 1, 2, 3
        union all
        select task_id, queue, 'event', 'worker', count(*), min(deadline) from signalbox.event_subscriptions
        where kind = 'wait' and deadline <= v_now and not cancels and branch + 0 = 0 and not beside_job group by 1, 2
        union all
        select s.task_id, s.queue, 'worker', 'running', count(*), min(j.run_at)
        from sources s, signalbox.running_jobs(s.queue, s.task_id) j group by 1, 2
        union all
        select task_id, queue, waits_for, 'person', count, oldest_at from signalbox.stuck_executions()
    ), parts(task_id, queue, waits_for, count, oldest_at) as (
        select task_id, queue, waits_for, count,
               least(case waits_for when 'event' then (
                         select created_at from signalbox.event_subscriptions
                         where kind = 'wait' and not cancels and branch = 0 and task_id = c.task_id order by id limit 1) end,
                     (select waiting_since from signalbox.jobs
                      where task_id = c.task_id and waits_for = c.waits_for collate "default" and waiting_since is not null
                      order by waiting_since limit 1))
        from counted c
        union all
        select task_id, queue, 'worker', 0, (select run_at from signalbox.jobs
                                             where queue = s.queue and task_id = s.task_id and run_at <= v_now
                                               and (lease_until > v_now) is not true order by run_at limit 1)
        from sources s
        union all
        select task_id, queue, waits_for, count, oldest_at from moves
        union all
        select task_id, queue, was, -count, null from moves
    )
    select 'execution', t.name::text, t.id, p.queue::text,
           case when p.waits_for = 'retry' then 'time' when p.waits_for not in ('worker', 'cancel_on') then p.waits_for
                when q.paused then 'paused_queue' when v_is_held and t.origin = 'code' then 'person' else 'worker' end::text,
           sum(p.count)::bigint, min(p.oldest_at)
    from (select task_id, queue, waits_for, sum(count) as count, min(oldest_at) as oldest_at from parts
          group by 1, 2, 3 having sum(count) > 0) p
    join signalbox.tasks t on t.id = p.task_id
    join signalbox.queues q on q.name = p.queue
    group by 2, 3, 4, 5;
end
$$;
