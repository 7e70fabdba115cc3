-- Records a probe. p_error is null if the receiver answered it, with whatever status.
create or replace function signalbox.record_probe(p_channel_id integer, p_error text) returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now    timestamptz := signalbox.now();
    v_policy signalbox.channel_policies;
    v_state  signalbox.channel_states;
    v_since  timestamptz;
    v_reason text := 'the receiver is not answering: ' || p_error;
begin
    select * into v_state from signalbox.channel_states
    where channel_id = p_channel_id and probe_at is not null and signalbox.try_use_channel(channel_id) for no key update;
    -- An operator has paused or resumed it meanwhile.
    if not found then
        return;
    end if;
    select * into v_policy from signalbox.channel_policies where id = p_channel_id;

    if p_error is null and v_state.unreachable_since is not null then
        -- One more failure pauses it again.
        update signalbox.channel_states
        set paused_at = null, pause_reason = null, probe_at = null, trial_at = null, trials = 0, unreachable_since = null,
            probe_trust = 'proved', failures_in_row = least(failures_in_row, v_policy.pause_after - 1)
        where channel_id = p_channel_id;
    elsif p_error is null or v_state.probe_trust = 'misleading' then
        -- The probe shows no outage, so if the channel is paused only a trial can tell when that is over.
        update signalbox.channel_states
        set probe_at = case when paused_at is not null then v_now + v_policy.probe_interval end,
            probe_trust = case when p_error is null then 'proved' else probe_trust end
        where channel_id = p_channel_id;
    else
        -- Some receivers fail every probe and take every message. A rare trial finds those out.
        v_since := coalesce(v_state.unreachable_since, v_now);
        update signalbox.channel_states
        set paused_at = coalesce(paused_at, v_now), pause_reason = v_reason, unreachable_since = v_since,
            probe_at = v_now + least(v_policy.probe_interval, greatest(v_now - v_since, '1 second')),
            trial_at = case when v_now >= greatest(v_since, last_failure_at) + signalbox.backoff(
                                     case probe_trust when 'proved' then interval '6 hours' else '5 minutes' end, trials, '6 hours')
                            then coalesce(trial_at, v_now) end
        where channel_id = p_channel_id;
        if v_state.paused_at is null and v_state.announces_pause then
            perform signalbox.announce_pause(v_policy.name, v_reason, null);
        end if;
    end if;
end
$$;
