-- As history.sql, for the attempts on one :channel. A metric is "<outcome>.<code>", "ms" or "slowest".
with edge as (
    select signalbox.chart_end(:bucket::integer) as ends, (select id from signalbox.channels where name = :channel::text) as channel_id
)
select (select ends from edge) as ends, floor((extract(epoch from (select ends from edge) - bucket) - 1) / :step::integer)::integer as step,
       metric::text, (case metric when 'slowest' then max(value) else sum(value) end)::bigint as value
from (select bucket, metric, value from signalbox.channel_history
      where channel_id = (select channel_id from edge) and bucket_seconds = :bucket
      union all
      select date_bin(make_interval(secs => :bucket), at, 'epoch'), substr(metric, 10), delta from signalbox.counter_deltas
      where subject = (select channel_id::text from edge) and starts_with(metric, 'attempts.')) parts
where bucket >= (select ends from edge) - make_interval(secs => :step * :points::integer) and bucket < (select ends from edge)
group by 2, metric
union all
select ends, 0, null, 0 from edge
