-- Records a sleep step and gives the execution up until the sleep is over.
create or replace function signalbox.sleep_job(p_execution_id uuid, p_token bigint, p_step text, p_duration interval) returns void
language plpgsql volatile set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan
set lock_timeout = '1s' as $$
declare
    v_now timestamptz := signalbox.now();
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    insert into signalbox.execution_steps (execution_id, started_at, finished_at, step, kind)
    values (p_execution_id, v_now, v_now + p_duration, p_step, 'sleep');
    update signalbox.jobs
    set run_at = v_now + p_duration, failures = 0, lost_leases = 0, blocked_since = null,
        started = true, token = null, worker = null, lease_until = null
    where execution_id = p_execution_id;
end
$$;
