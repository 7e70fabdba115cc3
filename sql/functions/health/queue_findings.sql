-- What is wrong with queues. Work stands still if it has been due for 30 seconds in which none of its kind got anywhere.
-- A task that runs is given five minutes.
create or replace function signalbox.queue_findings(p_has_workers boolean) returns setof signalbox.finding
language sql stable as $$
    with queues as materialized (
        select *, signalbox.statement_time() as now,
               signalbox.counted(depth, case name when 'internal' then 'event waits' else 'execution waits' end,
                                 case name when 'internal' then 'events wait' else 'executions wait' end) as waiting
        from signalbox.queue_status
    ), late as materialized (
        select * from queues where not paused and p_has_workers and oldest_at < now - interval '30 seconds'
    ), unserved as materialized (
        select q.name as queue, t.name, due.*
        from late q
        join signalbox.tasks t on q.name <> 'internal' and not exists (
            select from signalbox.live_workers k
            where (k.queues is null or q.name = any (k.queues)) and (t.origin = 'file' or t.name = any (k.tasks)))
        cross join lateral (select count(*), min(run_at) as since from signalbox.jobs
                            where queue = q.name and task_id = t.id and run_at <= q.now) due
        where due.since < q.now - interval '30 seconds'
    )
    select 'attention', 'queue_paused', name::text, depth::bigint,
           (select max(at) from (select * from signalbox.audit_log order by id desc limit 1000) recent
            where action = 'pause queue' and subject = queues.name),
           format('the queue %s is paused, and %s', name, waiting)
    from queues where paused
    union all
    select 'failing', 'task_unserved', name, count, since,
           format('no worker runs %s on the queue %s, and %s', name, queue, signalbox.counted(count, 'execution waits', 'executions wait'))
    from unserved
    union all
    select case when moves then 'attention' else 'failing' end, case when moves then 'queue_behind' else 'queue_stalled' end,
           name, depth::bigint, oldest_at, format('the queue %s %s: %s', name, case when moves then 'is behind' else 'has stalled' end, waiting)
    from late q, lateral (select coalesce(case q.name
        when 'internal' then (select max(dispatched_at) from (select * from signalbox.dispatched_batches order by batch desc limit 100) last)
        else (select max(changed_at) from signalbox.counter_totals
              where (metric = 'waits' or starts_with(metric, 'executions.'))
                and subject in (select id::text from signalbox.tasks where queue = q.name))
        end, q.oldest_at) > q.now - case when q.running > 0 then interval '5 minutes' else '30 seconds' end as moves) progress
    where q.name not in (select queue from unserved)
$$;
