-- For fold_counters: moves counter_deltas into the totals, and into the histories that draw on each metric.
create or replace function signalbox.fold_counter_deltas() returns void
language plpgsql volatile as $$
begin
    with moved as (
        -- No more than fits into a short statement_timeout.
        delete from signalbox.counter_deltas where ctid = any (array(select ctid from signalbox.counter_deltas limit 200000))
        returning *
    ), summed as materialized (
        select metric, split_part(metric, '.', 1) as family, subject, min(at) as at, max(at) as last_at,
               case metric when 'attempts.slowest' then max(delta) else sum(delta) end as delta
        from moved group by metric, subject, signalbox.bucket_of(at, 5)
    ), bucketed as (
        select s.*, seconds, signalbox.bucket_of(at, seconds) as bucket from summed s, signalbox.history_widths where not of_steps
    ), totals as (
        insert into signalbox.counter_totals as t
        select metric, subject, sum(delta), max(last_at) from summed where family not in ('attempts', 'unattended') group by metric, subject
        on conflict (metric, subject) do update set value = t.value + excluded.value, changed_at = excluded.changed_at
    ), channels as (
        insert into signalbox.channel_history as h
        select subject::integer, seconds, bucket, substr(metric, 10), case metric when 'attempts.slowest' then max(delta) else sum(delta) end
        from bucketed where family = 'attempts' group by 1, 2, 3, metric
        on conflict (channel_id, bucket_seconds, bucket, metric) do update
        set value = case h.metric when 'slowest' then greatest(h.value, excluded.value) else h.value + excluded.value end
    ), tasks as (
        insert into signalbox.task_history as h
        select bucket, sum(delta), subject::integer, seconds, substr(metric, 6) from bucketed where family = 'runs' group by 1, 3, 4, 5
        on conflict (task_id, bucket_seconds, bucket, metric) do update set value = h.value + excluded.value
    ), unattended as (
        insert into signalbox.unattended_moves as h
        select bucket, min(at), sum(delta), subject::integer, split_part(metric, '.', 2), split_part(metric, '.', 3)
        from bucketed where family = 'unattended' and seconds = 300 group by 1, 4, 5, 6
        on conflict (bucket, channel_id, cause, status) do update set count = h.count + excluded.count
    )
    insert into signalbox.counter_history as h
    select seconds, bucket, metric, sum(delta) from bucketed
    where metric in ('emitted', 'dedupe_hits', 'delivered', 'ambiguous', 'failed') group by 1, 2, 3
    on conflict (bucket_seconds, bucket, metric) do update set value = h.value + excluded.value;
end
$$;
