-- Gives up jobs that the caller holds, each at its action's step and to wait for the action's name. They are parked until
-- wake_jobs makes them due, or until the first of their timers.
create or replace function signalbox.suspend_jobs(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    update signalbox.jobs j
    set waits_for = a.name, waiting_since = v_now,
        run_at = case a.kind when 'park' then (select * from signalbox.first_timer(a.execution_id, a.steps, v_now)) end,
        step = case a.kind when 'arm' then j.step else a.step end, started = j.started or a.kind <> 'arm',
        failures = 0, lost_leases = 0, blocked_since = null, to_arm = false, to_line_up = false, one_by_one = false,
        token = null, worker = null, lease_until = null
    from unnest(p_actions) a where j.execution_id = any (array[a.execution_id]);
end
$$;
