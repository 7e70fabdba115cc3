-- A running execution has come to a step. Each step has the task's full number of attempts.
create or replace function signalbox.note_progress(p_execution_id uuid, p_step text) returns void
language plpgsql volatile as $$
begin
    update signalbox.jobs set step = p_step, failures = 0, lost_leases = 0, blocked_since = null
    where execution_id = p_execution_id;
end
$$;
