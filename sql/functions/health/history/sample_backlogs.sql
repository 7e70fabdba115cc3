-- For fold_counters: notes each backlog, and their sum. A bucket keeps its highest sample. The sum is noted also when it is
-- zero, so that a bucket without one is a time in which nothing measured.
create or replace function signalbox.sample_backlogs() returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    with sampled as materialized (
        select kind, subject, count, greatest(signalbox.milliseconds(v_now - oldest_at), 0) as lag_ms from signalbox.backlogs
    ), buckets as (
        select seconds, signalbox.bucket_of(v_now, seconds) as bucket from signalbox.history_widths where not of_steps
    ), singly as (
        insert into signalbox.backlog_history as h
        select bucket, count, lag_ms, seconds, kind, subject from sampled, buckets
        on conflict (kind, subject, bucket_seconds, bucket) do update
        set count = greatest(h.count, excluded.count), lag_ms = greatest(h.lag_ms, excluded.lag_ms)
    )
    insert into signalbox.counter_history as h
    select seconds, bucket, metric, coalesce(value, 0)
    from (select sum(count) as backlog, max(lag_ms) as lag_ms from sampled) total,
         lateral (values ('backlog', backlog), ('lag_ms', lag_ms)) sample(metric, value), buckets
    on conflict (bucket_seconds, bucket, metric) do update set value = excluded.value where excluded.value > h.value;
end
$$;
