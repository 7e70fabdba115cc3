-- Moves the clock to the next time at which anything is due, but no further than $1, and returns that time.
-- A paused channel looks for its receiver only while it has something to send.
update signalbox.rehearsal_clock set at = greatest(at, least($1::timestamptz, (
    select min(due) from (
        select run_at from signalbox.jobs
        union all select deadline from signalbox.event_subscriptions where kind = 'wait'
        union all select next_at from signalbox.rate_keys
        union all select next_at from signalbox.schedule_states
        union all select signalbox.next_timer()
        union all select unnest(array[due_at, expires_at, s.next_send_at, s.probe_at, s.trial_at])
                  from signalbox.open_effects o left join signalbox.channel_states s using (channel_id) where o.status = 'pending') timers(due)
    where due > at)))
returning at
