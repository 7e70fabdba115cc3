-- Stores subscriptions of executions to one event name, as new waits.
create or replace function signalbox.await_events(p_name text, p_awaited signalbox.awaited_event[]) returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_listing integer[] := array(select id from signalbox.tasks where p_name <> all (waits_for));
begin
    perform signalbox.check_emit(p_name, '{}', null, null);
    perform signalbox.check_emit(p_name, filter, null, null) from unnest(p_awaited) where pg_column_size(filter) >= 512;
    perform from unnest(p_awaited) w
    where v_listing <> '{}' and not cancels
      and (select task_id from signalbox.jobs where execution_id = w.execution_id) = any (v_listing);
    if found then
        raise 'the task does not list % in its waitsFor, so such events may have been removed', p_name using errcode = 'SB400';
    end if;

    with stored as (
        insert into signalbox.event_subscriptions
            (created_at, kind, event_name, filter, shape_id, probes, predicate, task_id, queue, execution_id, step, cancels, branch,
             origin_seq, since_seq, deadline, beside_job, is_cut_short, taken)
        select v_now, 'wait', p_name, w.filter, w.shape_id, w.probes, w.predicate, x.task_id, x.queue, w.execution_id, w.step,
               w.cancels, w.branch, x.since_seq, coalesce(w.later_than, x.since_seq), w.deadline, w.beside_job, w.is_cut_short,
               -- A cancel that was taken before is one in spite of which an operator has retried it.
               array_remove(array(select event_id from signalbox.execution_steps where execution_id = w.execution_id
                                    and kind = case when w.cancels then 'cancel' else 'wait' end), null)
        from rows from (unnest(p_awaited), signalbox.compile_filters(p_name, array(select filter from unnest(p_awaited)))) w,
             lateral (select task_id, queue, since_seq from signalbox.execution_log where id = w.execution_id offset 0) x
        returning id
    )
    insert into signalbox.new_waits select id from stored;
end
$$;
