-- Moves counter deltas into the totals and the histories, and samples backlog and lag. A history has
-- 5-second buckets for two hours and 5-minute buckets for two days. One caller at a time does the work.
create or replace function signalbox.fold_counters() returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now timestamptz := signalbox.now();
begin
    if not pg_try_advisory_xact_lock(x'5369676e616c0002'::bigint) then
        return;
    end if;

    with moved as (
        -- No more than fits into a short statement_timeout.
        delete from signalbox.counter_deltas where ctid = any (array(select ctid from signalbox.counter_deltas limit 200000))
        returning *
    ), totals as (
        insert into signalbox.counter_totals as t
        select metric, subject, sum(delta), max(at) from moved where not starts_with(metric, 'attempts.') group by metric, subject
        on conflict (metric, subject) do update set value = t.value + excluded.value, changed_at = excluded.changed_at
    ), channels as (
        insert into signalbox.channel_history as h
        select subject::integer, seconds, date_bin(make_interval(secs => seconds), at, 'epoch'), substr(metric, 10),
               case metric when 'attempts.slowest' then max(delta) else sum(delta) end
        from moved, unnest(array[5, 300]) seconds
        where starts_with(metric, 'attempts.')
        group by 1, 2, 3, metric
        on conflict (channel_id, bucket_seconds, bucket, metric) do update
        set value = case h.metric when 'slowest' then greatest(h.value, excluded.value) else h.value + excluded.value end
    )
    insert into signalbox.counter_history as h
    select seconds, date_bin(make_interval(secs => seconds), at, 'epoch'), metric, sum(delta)
    from moved, unnest(array[5, 300]) seconds
    where metric in ('emitted', 'dedupe_hits', 'delivered', 'ambiguous', 'failed')
    group by 1, 2, 3
    on conflict (bucket_seconds, bucket, metric) do update set value = h.value + excluded.value;

    insert into signalbox.counter_history as h
    select seconds, date_bin(make_interval(secs => seconds), v_now, 'epoch'), sample.metric, sample.value
    from (select sum(depth) + (select coalesce(sum(value), 0) from signalbox.counter_totals where metric = 'effects.pending') as backlog,
                 greatest(extract(epoch from v_now - min(oldest_at)) * 1000, 0) as lag_ms
          from signalbox.queue_status) q,
         lateral (values ('backlog', q.backlog), ('lag_ms', q.lag_ms)) sample(metric, value),
         unnest(array[5, 300]) seconds
    on conflict (bucket_seconds, bucket, metric) do update set value = excluded.value where excluded.value > h.value;

    delete from signalbox.counter_history
    where bucket_seconds = 5 and bucket < v_now - interval '2 hours'
       or bucket_seconds = 300 and bucket < v_now - interval '48 hours';
    delete from signalbox.channel_history
    where ctid = any (array(
        select old.ctid from signalbox.channels c, (values (5, interval '2 hours'), (300, '48 hours')) widths(seconds, kept),
             lateral (select ctid from signalbox.channel_history
                      where channel_id = c.id and bucket_seconds = seconds and bucket < v_now - kept order by bucket limit 1000) old));
    delete from signalbox.counter_totals where value = 0 and metric > 'problem.' and metric < 'problem/';
    delete from signalbox.tallies t using signalbox.acknowledgements a
    where a.problem_id = t.problem_id and t.round <= a.up_to and a.acknowledged_at < v_now - interval '7 days';
end
$$;
