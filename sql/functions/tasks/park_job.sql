-- Gives up a job that the caller holds, until wake_jobs makes it due.
create or replace function signalbox.park_job(p_execution_id uuid, p_started boolean) returns void
language sql volatile as $$
    update signalbox.jobs
    set run_at = 'infinity', failures = 0, lost_leases = 0, blocked_since = null, started = started or p_started, to_arm = false,
        one_by_one = false, token = null, worker = null, lease_until = null
    where execution_id = p_execution_id
$$;
