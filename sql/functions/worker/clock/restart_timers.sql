-- Whatever was scheduled at a time that has not come was scheduled by a clock that ran ahead. A sleep or a timeout
-- starts again from now, so that it is never cut short. All else is due at once.
create or replace function signalbox.restart_timers(p_clock_stepped boolean) returns void
language plpgsql volatile as $$
declare
    v_now   timestamptz := signalbox.now();
    -- What others schedule while this runs is later than v_now, too.
    v_ahead timestamptz := v_now + interval '1 second';
begin
    -- Its pass parks it again if there is nothing to do yet.
    update signalbox.jobs j set run_at = greatest(v_now, (select start_at from signalbox.execution_log where id = j.execution_id and j.to_line_up))
    where execution_id = any (array(select execution_id from signalbox.jobs where run_at > v_ahead and coalesce(waiting_since, run_at) > v_ahead
                                    for update skip locked));
    perform signalbox.restart_step_timers(v_now, v_ahead);
    update signalbox.event_subscriptions
    set created_at = v_now, deadline = case when isfinite(deadline) then v_now + (deadline - created_at) else deadline end
    where id = any (array(select id from signalbox.event_subscriptions where kind = 'wait' and created_at > v_ahead
                          for update skip locked));

    perform signalbox.restart_effect_timers(v_now, v_ahead, p_clock_stepped);

    -- A lease is never longer than a fresh one.
    update signalbox.jobs j set lease_until = v_now + w.lease
    from signalbox.workers w
    where p_clock_stepped and w.id = j.worker and j.lease_until > v_ahead + w.lease
      and j.execution_id = any (array(select execution_id from signalbox.jobs where lease_until > v_ahead and p_clock_stepped
                                      for update skip locked));

    -- A receiver may ask for a minute's patience.
    update signalbox.channel_states s
    set next_send_at = case when next_send_at is not null then least(next_send_at, v_now + coalesce(p.send_spacing, '0')) end,
        probe_at = case when probe_at is not null then least(probe_at, v_now + p.probe_interval) end,
        trial_at = case when trial_at is not null then least(trial_at, v_now + signalbox.backoff(p.probe_interval, trials, '20 minutes')) end,
        last_failure_at = case when last_failure_at is not null then least(last_failure_at, v_now) end,
        unreachable_since = case when unreachable_since is not null then least(unreachable_since, v_now) end
    from signalbox.channel_policies p
    where p.id = s.channel_id and s.channel_id = any (array(
        select channel_id from signalbox.channel_states join signalbox.channel_policies p on p.id = channel_id
        where greatest(next_send_at, probe_at, trial_at - signalbox.backoff(p.probe_interval, trials, '20 minutes'), last_failure_at) > case when p_clock_stepped then v_now
            else v_ahead + greatest(p.send_spacing, p.timeout + p.probe_interval, '1 minute') end
        for no key update of channel_states skip locked));

    update signalbox.schedule_states set next_at = signalbox.next_tick(settings, v_now), planned_at = v_now
    where name in (select name from signalbox.schedule_states where planned_at > v_ahead and next_at is not null for update skip locked);
    update signalbox.queues set next_maintenance_at = v_now + interval '24 hours'
    where name in (select name from signalbox.queues where next_maintenance_at > v_ahead + interval '24 hours' for no key update skip locked);
    update signalbox.workers set seen_at = v_now, started_at = least(started_at, v_now) where seen_at > v_ahead;
end
$$;
