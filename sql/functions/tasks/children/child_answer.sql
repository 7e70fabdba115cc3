-- {id, status, result, error} of an open invoke, or null while its child is live and not overdue.
create or replace function signalbox.child_answer(o signalbox.open_steps, p_is_overdue boolean) returns jsonb
language plpgsql stable as $$
declare
    v_child   uuid := (select child_id from signalbox.children where parent_id = o.execution_id and step = o.step);
    v_outcome signalbox.execution_outcomes;
begin
    select * into v_outcome from signalbox.execution_outcomes where execution_id = v_child;
    return case when found or p_is_overdue then jsonb_build_object(
        'id', v_child, 'status', coalesce(v_outcome.state, 'timed_out'), 'result', v_outcome.result, 'error', v_outcome.error)
        || case when found then '{}'::jsonb else '{"error": "it did not end in time"}' end end;
end
$$;
