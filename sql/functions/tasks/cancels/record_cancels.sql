-- Records executions as cancelled whose job or waits the caller has removed, and gives up the pending calls that they wait for.
-- vet_sends does that for one that is under way, if it comes to another attempt.
-- Returns their children that are live, which the caller has to cancel too.
create or replace function signalbox.record_cancels(p_ids uuid[], p_reasons text[]) returns table (child_id uuid, reason text)
language plpgsql volatile as $$
#variable_conflict use_column
declare
    v_now timestamptz := signalbox.now();
begin
    insert into signalbox.execution_outcomes (execution_id, finished_at, task_id, state, error)
    select given.id, v_now, (select task_id from signalbox.execution_log where id = given.id), 'cancelled', given.reason
    from unnest(p_ids, p_reasons) given(id, reason);

    perform signalbox.drop_cancelled_calls(array(
        select effect_id from signalbox.lock_open_effects(array(
            select effect_id from signalbox.calls
            where execution_id = any (p_ids) and signalbox.step_result(execution_id, step) is null))
        where status = 'pending' and owner is null));

    return query
    select c.child_id, 'cancelled with its parent ' || c.parent_id from signalbox.children c
    where c.parent_id = any (p_ids) and (select true from signalbox.execution_outcomes where execution_id = c.child_id) is null;
end
$$;
