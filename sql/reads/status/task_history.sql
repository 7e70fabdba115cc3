-- As history.sql, for one :task: started, completed, failed and cancelled, and its backlog and lag_ms.
with edge as materialized (
    select ends, ends - make_interval(secs => :step::integer * :points::integer) as starts,
           (select id from signalbox.tasks where name = :task::text) as task_id
    from signalbox.chart_end(:bucket::integer) ends
), parts(bucket, metric, value) as (
    select bucket, metric, value from signalbox.task_history
    where task_id = (select task_id from edge) and bucket_seconds = :bucket and bucket >= (select starts from edge)
    union all
    select signalbox.bucket_of(at, :bucket), substr(metric, 6), delta from signalbox.counter_deltas
    where subject = (select task_id::text from edge) and starts_with(metric, 'runs.')
    union all
    -- Where a worker took a sample and this task has none, its backlog was empty.
    select m.bucket, sample.*
    from signalbox.counter_history m
    left join signalbox.backlog_history b on (b.kind, b.subject, b.bucket_seconds, b.bucket) = ('execution', :task, :bucket, m.bucket),
         lateral (values ('backlog', coalesce(b.count, 0)), ('lag_ms', coalesce(b.lag_ms, 0))) sample
    where m.bucket_seconds = :bucket and m.metric = 'backlog' and m.bucket >= (select starts from edge)
)
select ends, floor((extract(epoch from ends - bucket) - 1) / :step)::integer as step, metric::text,
       (case when metric in ('backlog', 'lag_ms') then max(value) else sum(value) end)::bigint as value
from parts, edge where bucket >= starts and bucket < ends
group by 1, 2, metric
union all
select ends, 0, null, 0 from edge
