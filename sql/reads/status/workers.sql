-- The workers that have not stopped, if they were seen in the last day. The living come first.
with running as materialized (
    select j.worker, count(*) from (select distinct queue, task_id from signalbox.live_executions) s,
                                   signalbox.running_jobs(s.queue, s.task_id) j group by 1
), sending as materialized (
    select owner, count(*) from signalbox.claims where lease_until > signalbox.statement_time() group by 1
)
select id, case when silence < '12 seconds' then 'alive' when silence < '30 seconds' then 'late' else 'lost' end as state,
       host, version, started_at, seen_at, coalesce(array_to_string(queues, ', '), 'all') as queues, threads, cpu_percent,
       coalesce((select count from running where worker = w.id), 0) as running,
       coalesce((select count from sending where owner = w.id), 0) as sending
from signalbox.workers w, lateral (select signalbox.statement_time() - seen_at as silence) heard
where stopped_at is null and silence < '24 hours'
order by silence >= '30 seconds', case when silence >= '30 seconds' then silence end, id
limit 200
