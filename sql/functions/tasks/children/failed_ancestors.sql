-- The executions that have failed at the step which invoked one of these, and those that have failed with them in turn.
-- One that has taken on_failure steps may have undone its work, and is left out.
create or replace function signalbox.failed_ancestors(p_ids uuid[]) returns uuid[]
language plpgsql stable as $$
declare
    v_parents uuid[] := array(
        select parent_id from signalbox.children
        where child_id = any (p_ids) and signalbox.step_result(parent_id, step) is null
          and (select state = 'failed' from signalbox.execution_outcomes where execution_id = parent_id)
          and (select true from signalbox.handled_failures where execution_id = parent_id) is null);
begin
    return case when v_parents = '{}' then v_parents else v_parents || signalbox.failed_ancestors(v_parents) end;
end
$$;
