-- record_progress for all the executions of a worker that wait for a commit. One that would hold the others up fails the call,
-- and each then goes through record_actions.
create or replace function signalbox.record_together(p_ids uuid[], p_tokens bigint[], p_steps text[], p_actions jsonb)
returns table (place bigint, result jsonb)
language plpgsql volatile set lock_timeout = '20ms' as $$
begin
    return query select * from signalbox.record_progress(p_ids, p_tokens, p_steps, array(select jsonb_populate_recordset(null::signalbox.step_action, p_actions)));
end
$$;
