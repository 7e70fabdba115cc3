-- Turns executions whose jobs the caller holds into waits. A wait is not matched until look_back has seen it, which
-- happens under the matcher lock: every event is then either in the look-back index or yet to be dispatched.
create or replace function signalbox.begin_waits(p_waits signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_name    text;
    v_listing integer[];
begin
    perform signalbox.check_emit(name, value, null, null) from unnest(p_waits) where pg_column_size(value) >= 512;
    for v_name in select distinct name from unnest(p_waits) loop
        perform signalbox.check_emit(v_name, '{}', null, null);
        v_listing := array(select id from signalbox.tasks where v_name <> all (waits_for));
        perform signalbox.require_listed(execution_id, name) from unnest(p_waits) w
        where v_listing <> '{}' and name = v_name and (select task_id from signalbox.jobs where execution_id = w.execution_id) = any (v_listing);

        with waits as (
            insert into signalbox.event_subscriptions
                (created_at, kind, event_name, filter, shape_id, probes, predicate, task_id, queue, execution_id, step,
                 origin_seq, since_seq, deadline, taken)
            select v_now, 'wait', v_name, w.value, w.shape_id, w.probes, w.predicate, x.task_id, x.queue, w.execution_id, w.step, x.since_seq,
                   case when w.flag then nextval('signalbox.event_batches') else x.since_seq end, coalesce(v_now + w.span, 'infinity'),
                   array_remove(array(select event_id from signalbox.execution_steps where execution_id = w.execution_id and kind = 'wait'), null)
            from rows from (unnest(array(select w from unnest(p_waits) w where name = v_name)),
                            signalbox.compile_filters(v_name, array(select value from unnest(p_waits) where name = v_name))) w,
                 lateral (select task_id, queue, since_seq from signalbox.execution_log where id = w.execution_id offset 0) x
            returning id
        )
        insert into signalbox.new_waits select id from waits;
    end loop;
    delete from signalbox.jobs where execution_id = any (array(select execution_id from unnest(p_waits)));
end
$$;
