-- What the charts draw. Sums per bucket for emitted, dedupe_hits, delivered, ambiguous and failed; the
-- highest sample for backlog and lag_ms. A missing sum is zero, and a missing sample unknown.
create or replace view signalbox.traffic_history as
select bucket_seconds, bucket, metric, sum(value)::bigint as value
from (select bucket_seconds, bucket, metric, value from signalbox.counter_history
      union all
      select seconds, date_bin(make_interval(secs => seconds), at, 'epoch'), metric, delta
      from (select at, metric, delta from signalbox.counter_deltas
            where metric in ('emitted', 'dedupe_hits', 'delivered', 'ambiguous', 'failed')
            union all
            select emitted_at, 'emitted', size from signalbox.internal_queue) unfolded,
           signalbox.history_widths
      where not of_steps) parts
group by bucket_seconds, bucket, metric;
