-- For fold_counters: forgets what no chart or timeline reaches back to. It never depends on the events' retention.
create or replace function signalbox.trim_history() returns void
language plpgsql volatile as $$
declare
    v_now   timestamptz := signalbox.now();
    v_month timestamptz := v_now - interval '744 hours';
    v_old   record;
begin
    for v_old in
        select name, seconds, v_now - kept as before
        from unnest('{counter_history,channel_history,task_history,backlog_history,step_history}'::text[]) name
        join signalbox.history_widths on of_steps = (name = 'step_history')
    loop
        execute format('delete from signalbox.%1$I where ctid = any (array(
                            select ctid from signalbox.%1$I where bucket_seconds = $1 and bucket < $2 order by bucket limit 20000))',
                       v_old.name) using v_old.seconds, v_old.before;
    end loop;
    delete from signalbox.finding_log where ended_at < v_month;
    delete from signalbox.unattended_moves where bucket < v_month;
    delete from signalbox.counter_totals where value = 0 and metric > 'problem.' and metric < 'problem/';
    delete from signalbox.tallies t using signalbox.acknowledgements a
    where a.problem_id = t.problem_id and t.round <= a.up_to and a.acknowledged_at < v_now - interval '7 days';
end
$$;
