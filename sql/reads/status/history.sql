-- The charts' points: :points steps of :step seconds from buckets of :bucket seconds, up to the last full bucket.
-- Step 0 is the latest. Counts are summed and samples take their highest.
with edge as (
    select signalbox.chart_end(:bucket::integer) as ends
)
select (select ends from edge) as ends, floor((extract(epoch from (select ends from edge) - bucket) - 1) / :step::integer)::integer as step,
       metric, (case when metric in ('backlog', 'lag_ms') then max(value) else sum(value) end)::bigint as value
from signalbox.traffic_history
where bucket_seconds = :bucket and metric in ('emitted', 'dedupe_hits', 'delivered', 'backlog', 'lag_ms')
  and bucket >= (select ends from edge) - make_interval(secs => :step * :points::integer) and bucket < (select ends from edge)
group by 2, 3
union all
select ends, 0, null, 0 from edge
