-- Each step has the task's full number of attempts.
create or replace function signalbox.renew_attempts(p_execution_id uuid) returns void
language plpgsql volatile as $$
begin
    update signalbox.jobs set failures = 0, lost_leases = 0, blocked_since = null
    where execution_id = p_execution_id and (failures + lost_leases > 0 or blocked_since is not null);
end
$$;
