-- Records what one execution has done so far, and waits for its job if someone holds that. After a lost reply it can be
-- repeated. Returns the result of the last step, or null if that has none yet.
create or replace function signalbox.record_actions(p_execution_id uuid, p_token bigint, p_actions jsonb) returns jsonb
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_result jsonb;
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    select result into v_result from signalbox.record_progress(array[p_execution_id], array[p_token], array[p_actions -> -1 ->> 'step'], array(
        select a from jsonb_populate_recordset(null::signalbox.step_action, p_actions) a
        where a.kind in ('round', 'result', 'park', 'deadline')
           or (select true from signalbox.execution_steps
               where execution_id = p_execution_id and archived = any ('{false,true}') and step = a.step) is null));
    -- A cancel has come just now.
    if not found then
        perform signalbox.hold_job(p_execution_id, p_token);
    end if;
    return v_result;
end
$$;
