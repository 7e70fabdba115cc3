-- The recorded result of a step, or null.
create or replace function signalbox.step_result(p_execution_id uuid, p_step text) returns jsonb
language plpgsql stable as $$
begin
    return (select result from signalbox.execution_steps
            where execution_id = p_execution_id and archived = any ('{false,true}') and step = p_step);
end
$$;
