-- The steps of a :task: first those of today's workflow in their order, then any other at which executions stand or stood.
-- Their figures are those since :since, from buckets of :bucket seconds, and those of the seven days before the day of :since.
with task as materialized (
    select id, version_id, signalbox.bucket_of(:since::timestamptz, 86400) as day from signalbox.tasks where name = :task::text
), outline as (
    select distinct on (step) s.entry ->> 'id' as step, s.n, s.entry
    from task join signalbox.workflow_versions v on v.id = task.version_id,
         jsonb_array_elements(v.workflow -> 'outline') with ordinality s(entry, n)
    order by step, n
), standing as (
    select step::text, sum(count)::bigint as live, (array_agg(waits_for::text order by count desc))[1] as waits_for
    from signalbox.live_executions where task_id = (select id from task) and step is not null group by step
), recent as (
    select s.* from task, signalbox.step_stats(id, :bucket::integer, :since, 'infinity') s
), earlier as (
    select s.* from task, signalbox.step_stats(id, 86400, day - interval '168 hours', day) s
)
select step as name, does.kind, case does.key when 'sleep_ms' then coalesce(
                                    case when entry -> 'calendar' is not null then 'by the calendar' end, signalbox.span_in_words(
                                    case jsonb_typeof(entry -> 'sleep_ms') when 'number' then (entry -> 'sleep_ms')::float8 end * interval '1 ms'))
                                when 'loop' then entry ->> 'at_once' || ' at once' when 'parallel' then null else entry ->> does.key end as target,
       entry -> 'in_loop' is not null as in_loop, entry -> 'in_parallel' is not null as in_parallel,
       entry -> 'on_failure' is not null as on_failure, coalesce(entry -> 'if', entry -> 'unless') is not null as is_conditional,
       coalesce(live, 0) as live, waits_for, coalesce(r.finished, 0) as finished, coalesce(r.failures, 0) as failures,
       r.median_ms as median, r.p95_ms as p95, e.median_ms as median_before, e.p95_ms as p95_before
from outline full join standing using (step) full join recent r using (step)
left join earlier e using (step)
left join (values ('call', 'call'), ('deliver', 'deliver'), ('emit', 'emit'), ('invoke', 'invoke'), ('sleep_ms', 'sleep'),
                  ('wait_for', 'wait'), ('loop', 'loop'), ('parallel', 'parallel')) does(key, kind) on entry -> does.key is not null
order by n, live desc nulls last, r.finished desc, step
limit 1100
