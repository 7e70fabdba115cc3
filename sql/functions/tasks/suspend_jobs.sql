-- Gives up jobs that the caller holds, each at its action's step. One that sleeps is due when its recorded step ends.
-- The others are parked until wake_jobs makes them due.
create or replace function signalbox.suspend_jobs(p_actions signalbox.step_action[], p_waits_for text) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    update signalbox.jobs j
    set waits_for = p_waits_for, waiting_since = v_now,
        run_at = case a.kind when 'sleep' then (select finished_at from signalbox.execution_steps
                                                where execution_id = a.execution_id and not archived and step = a.step) end,
        step = case a.kind when 'arm' then j.step else a.step end, started = j.started or a.kind <> 'arm',
        failures = 0, lost_leases = 0, blocked_since = null, to_arm = false, one_by_one = false,
        token = null, worker = null, lease_until = null
    from unnest(p_actions) a where j.execution_id = any (array[a.execution_id]);
end
$$;
