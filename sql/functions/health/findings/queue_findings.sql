-- What is wrong with queues. Work stands still if it has been due for 30 seconds in which none of its kind got anywhere.
-- A task that runs is given five minutes. p_served is since when a worker has been running.
create or replace function signalbox.queue_findings(p_work signalbox.work_count[], p_served timestamptz) returns setof signalbox.finding
language sql stable as $$
    with due as materialized (
        select *, oldest_at < signalbox.statement_time() - interval '30 seconds' and waits_for = 'worker' and p_served is not null as is_late
        from unnest(p_work) where kind <> 'effect' and waits_for in ('worker', 'paused_queue')
    ), queues as materialized (
        select q.name, q.paused, coalesce(sum(count), 0)::bigint as depth, min(oldest_at) as oldest_at, bool_or(is_late) as is_late,
               (array_agg(subject order by count desc))[1] as busiest,
               signalbox.counted(coalesce(sum(count), 0), case q.name when 'internal' then 'event waits' else 'execution waits' end,
                                 case q.name when 'internal' then 'events wait' else 'executions wait' end) as waiting
        from signalbox.queues q left join due on due.queue = q.name group by q.name
    ), unserved as materialized (
        select due.* from due join signalbox.tasks t on t.id = due.subject_id
        where is_late and not exists (select from signalbox.live_workers k
                                      where (k.queues is null or due.queue = any (k.queues)) and (t.origin = 'file' or t.name = any (k.tasks)))
    )
    select 'attention', 'queue_paused', name::text, depth,
           (select max(at) from (select * from signalbox.audit_log order by id desc limit 1000) recent
            where action = 'pause queue' and subject = queues.name),
           format('the queue %s is paused, and %s', name, waiting)
    from queues where paused
    union all
    select 'failing', 'task_unserved', subject, count, oldest_at,
           format('no worker runs %s on the queue %s, and %s', subject, queue, signalbox.counted(count, 'execution waits', 'executions wait'))
    from unserved
    union all
    select case when moves then 'attention' else 'failing' end, case when moves then 'queue_behind' else 'queue_stalled' end,
           name, depth, oldest_at,
           format('the queue %s %s: %s%s', name, case when moves then 'is behind' else 'has stalled' end, waiting,
                  case name when 'internal' then signalbox.backlog_in_words('event', name, depth, oldest_at)
                            else format(', most of them of %s', busiest) || signalbox.backlog_in_words(
                                'execution', busiest, (select sum(count)::bigint from unnest(p_work)
                                                       where kind = 'execution' and subject = busiest and signalbox.is_backlog(waits_for)),
                                oldest_at) end)
    from queues q, lateral (select greatest(p_served, q.oldest_at, case q.name
        when 'internal' then (select max(dispatched_at) from (select * from signalbox.dispatched_batches order by batch desc limit 100) last)
        else (select max(changed_at) from signalbox.counter_totals
              where (metric = 'waits' or starts_with(metric, 'executions.'))
                and subject in (select id::text from signalbox.tasks where queue = q.name)) end)
        > signalbox.statement_time() - case when exists (select from unnest(p_work) where queue = q.name and waits_for = 'running')
                                            then interval '5 minutes' else '30 seconds' end as moves) progress
    where q.is_late and q.name not in (select queue from unserved)
$$;
