-- Workflows and tasks with their live executions, and for the one that is :counted what started and ended since :since.
-- That is read from buckets of :bucket seconds.
with work as materialized (
    select subject_id, sum(count)::bigint as live, (sum(count) filter (where waits_for in ('slot', 'rate_limit')))::bigint as in_line,
           (sum(count) filter (where signalbox.is_backlog(waits_for)))::bigint as backlog,
           min(oldest_at) filter (where signalbox.is_backlog(waits_for)) as oldest_at
    from signalbox.live_work() group by 1
), unfolded as materialized (
    select subject::integer as task_id, substr(metric, 6) as metric, sum(delta) as value from signalbox.counter_deltas
    where starts_with(metric, 'runs.') and at >= :since::timestamptz group by 1, 2
)
select t.name, t.origin, t.queue, t.concurrency_limit, t.concurrency_by,
       (select revision from signalbox.workflow_versions where id = t.version_id) as revision,
       coalesce(w.live, 0) as live, coalesce(w.in_line, 0) as in_line, coalesce(w.backlog, 0) as backlog, w.oldest_at,
       case when w.backlog > 0 then signalbox.trend_in_words('execution', t.name, w.backlog) end as trend, runs.*
from signalbox.tasks t
left join work w on w.subject_id = t.id
cross join lateral (
    select coalesce(sum(value) filter (where metric = 'started'), 0)::bigint as started,
           coalesce(sum(value) filter (where metric = 'completed'), 0)::bigint as completed,
           coalesce(sum(value) filter (where metric = 'failed'), 0)::bigint as failed,
           coalesce(sum(value) filter (where metric = 'cancelled'), 0)::bigint as cancelled
    from (select metric, value from signalbox.task_history
          where t.name = :counted::text and task_id = t.id and bucket_seconds = :bucket::integer
            and bucket >= signalbox.bucket_of(:since, :bucket)
          union all
          select metric, value from unfolded where t.name = :counted and task_id = t.id) parts) runs
where not t.removed or w.live > 0 or t.name = :counted
order by t.name
