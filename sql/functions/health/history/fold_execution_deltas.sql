-- For fold_counters: moves live_deltas and step_deltas into their sums.
create or replace function signalbox.fold_execution_deltas() returns void
language plpgsql volatile as $$
begin
    with moved as (
        delete from signalbox.live_deltas where ctid = any (array(select ctid from signalbox.live_deltas limit 200000)) returning *
    )
    insert into signalbox.live_totals as t
    select sum(delta), task_id, queue, step, waits_for from moved group by 2, 3, 4, 5 having sum(delta) <> 0
    on conflict on constraint live_total_is_unique do update set count = t.count + excluded.count;
    delete from signalbox.live_totals where count = 0;

    with moved as (
        delete from signalbox.step_deltas where ctid = any (array(select ctid from signalbox.step_deltas limit 100000)) returning *
    )
    insert into signalbox.step_history as h
    select signalbox.bucket_of(at, seconds), sum(finished), sum(total_ms), sum(failures), task_id, seconds, class, step
    from moved, signalbox.history_widths where of_steps group by 1, 5, 6, 7, 8
    on conflict (task_id, bucket_seconds, bucket, step, class) do update
    set finished = h.finished + excluded.finished, total_ms = h.total_ms + excluded.total_ms, failures = h.failures + excluded.failures;
end
$$;
