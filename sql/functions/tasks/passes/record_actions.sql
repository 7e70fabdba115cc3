-- Records what one execution has done so far, and waits for its job if someone holds that. After a lost reply it can be
-- repeated. Returns the result of the last step, or null if that has none yet.
create or replace function signalbox.record_actions(p_execution_id uuid, p_token bigint, p_actions jsonb) returns jsonb
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_last text := p_actions -> -1 ->> 'step';
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    perform signalbox.note_progress(p_execution_id, v_last) where v_last is not null;
    perform signalbox.take_actions(array(
        select a from jsonb_populate_recordset(null::signalbox.step_action, p_actions) a
        where a.kind in ('round', 'result', 'park', 'deadline')
           or (select true from signalbox.execution_steps
               where execution_id = p_execution_id and archived = any ('{false,true}') and step = a.step) is null));
    return signalbox.step_result(p_execution_id, v_last);
end
$$;
