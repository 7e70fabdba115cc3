-- Stops new sends on a channel until an operator resumes it. Sends under way finish.
create or replace function signalbox.pause_channel(p_channel text, p_reason text default null, p_by text default null) returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_id     integer := signalbox.channel_id(p_channel);
    v_by     text := signalbox.audit(p_by, 'pause_channel', p_channel, p_reason);
    v_reason text := coalesce(nullif(p_reason, ''), 'paused by ' || v_by);
begin
    perform signalbox.lock_channel(v_id);
    if (select paused_at is null from signalbox.channel_states where channel_id = v_id for no key update) then
        perform signalbox.announce_pause(p_channel, v_reason, v_by);
    end if;
    update signalbox.channel_states
    set paused_at = coalesce(paused_at, signalbox.now()), paused_by = v_by, pause_reason = v_reason,
        probe_at = null, trial_at = null, unreachable_since = null
    where channel_id = v_id;
end
$$;
