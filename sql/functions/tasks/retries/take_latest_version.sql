-- Puts executions that no worker holds on today's version of their workflows, and returns those that were on another. What
-- they wait for in a step that this version lacks is given up.
create or replace function signalbox.take_latest_version(p_ids uuid[]) returns uuid[]
language plpgsql volatile as $$
declare
    v_step  record;
    v_moved uuid[];
begin
    for v_step in select * from signalbox.outdated_steps(p_ids) where is_open or is_replaced loop
        if v_step.is_open then
            perform signalbox.abandon_step(v_step.execution_id, v_step.step, 'cancelled, as its parent no longer has the step ' || v_step.step);
            perform signalbox.unsubscribe(array(
                select id from signalbox.event_subscriptions where execution_id = v_step.execution_id and step = v_step.step));
            delete from signalbox.open_steps where execution_id = v_step.execution_id and step = v_step.step;
        else
            -- Another name sets a step aside, and leaves it in the trace.
            update signalbox.execution_steps set step = format('%s (%s, version %s)', step, kind, v_step.version_id)
            where execution_id = v_step.execution_id and step = v_step.step;
        end if;
    end loop;
    with moved as (
        update signalbox.execution_log x set version_id = t.version_id
        from signalbox.tasks t where x.id = any (p_ids) and t.id = x.task_id and x.version_id <> t.version_id
        returning x.id
    )
    select array(select id from moved) into v_moved;
    return v_moved;
end
$$;
