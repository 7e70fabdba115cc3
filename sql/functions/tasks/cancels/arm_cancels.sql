-- Subscribes a job to its task's cancel_on, given as an array of {event, filter} with the placeholders filled in. It is
-- parked until those have looked back to its start, so that no step runs after an event that came before it.
create or replace function signalbox.arm_cancels(p_execution_id uuid, p_token bigint, p_cancels jsonb) returns void
language plpgsql volatile set lock_timeout = '1s' as $$
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    with armed as (
        insert into signalbox.event_subscriptions (created_at, kind, event_name, filter, shape_id, probes, predicate, task_id, queue,
                                                   execution_id, origin_seq, since_seq, deadline, branch, taken)
        select signalbox.now(), 'wait', c.cancel ->> 'event', c.cancel -> 'filter', f.shape_id, f.probes, f.predicate, x.task_id, x.queue,
               x.id, x.since_seq, x.since_seq, 'infinity', -c.n,
               -- An operator has retried it in spite of these.
               array(select event_id from signalbox.execution_steps where execution_id = x.id and not archived and kind = 'cancel')
        from signalbox.execution_log x, jsonb_array_elements(p_cancels) with ordinality c(cancel, n),
             signalbox.compile_filter(c.cancel ->> 'event', c.cancel -> 'filter') f
        where x.id = p_execution_id
        returning id
    )
    insert into signalbox.new_waits select id from armed;
    insert into signalbox.execution_notes (execution_id, what) select p_execution_id, 'wake' where not found;
    perform signalbox.park_job(p_execution_id, false);
end
$$;
