-- A channel's receiver has taken or refused a message, in an attempt that began at p_began_at. That ends the run of
-- failures, and a pause that the channel can end by itself.
create or replace function signalbox.note_answer(p_channel_id integer, p_began_at timestamptz) returns void
language plpgsql volatile as $$
declare
    v_state   signalbox.channel_states;
    v_is_news boolean;
begin
    select * into v_state from signalbox.channel_states
    where channel_id = p_channel_id and (failures_in_row > 0 or probe_at is not null or trial_at is not null) for no key update;
    if not found then
        return;
    end if;
    -- A service that shuts down still answers what it had begun, which says nothing of the next request.
    v_is_news := coalesce(p_began_at > v_state.last_failure_at, true);
    if num_nonnulls(v_state.probe_at, v_state.trial_at) = 0 or v_state.unreachable_since is not null and not v_is_news then
        update signalbox.channel_states set failures_in_row = 0 where channel_id = p_channel_id;
        return;
    end if;

    update signalbox.channel_states
    set failures_in_row = 0, paused_at = null, pause_reason = null, trial_at = null, trials = 0, unreachable_since = null,
        probe_trust = case when unreachable_since is null then probe_trust else 'misleading' end,
        probe_at = case when paused_at is null and not v_is_news then probe_at end
    where channel_id = p_channel_id;
end
$$;
