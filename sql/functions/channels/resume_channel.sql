-- Ends a channel's pause, whoever began it, and forgets its failures.
create or replace function signalbox.resume_channel(p_channel text, p_by text default null, p_note text default null)
returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_id integer := signalbox.channel_id(p_channel);
begin
    perform signalbox.lock_channel(v_id);
    update signalbox.channel_states
    set paused_at = null, paused_by = null, pause_reason = null, failures_in_row = 0,
        probe_at = null, trial_at = null, trials = 0, unreachable_since = null
    where channel_id = v_id;
    perform signalbox.audit(p_by, 'resume_channel', p_channel, p_note), signalbox.wake_workers();
end
$$;
