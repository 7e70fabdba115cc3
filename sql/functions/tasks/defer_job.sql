-- Gives up an execution whose step cannot go on just now, at no cost to its attempts. With p_reason it waits for a
-- lock: it is put off for longer the longer that lasts, and its trace says so once.
create or replace function signalbox.defer_job(p_execution_id uuid, p_token bigint, p_step text, p_reason text) returns void
language plpgsql volatile set lock_timeout = '50ms' as $$
declare
    v_now timestamptz := signalbox.now();
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    insert into signalbox.execution_errors (execution_id, failed_at, worker, step, error)
    select execution_id, v_now, worker, p_step, p_reason from signalbox.jobs
    where execution_id = p_execution_id and blocked_since is null and p_reason is not null;
    update signalbox.jobs
    set waits_for = case when p_reason is null then 'worker' else 'lock' end, step = coalesce(p_step, step),
        waiting_since = case when p_reason is not null then coalesce(blocked_since, v_now) end,
        run_at = v_now + case when p_reason is null then '0' else least(greatest((v_now - blocked_since) / 2, '250 ms'), '10 seconds') end,
        blocked_since = coalesce(blocked_since, case when p_reason is not null then v_now end),
        started = true, token = null, worker = null, lease_until = null
    where execution_id = p_execution_id;
end
$$;
