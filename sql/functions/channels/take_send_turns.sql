-- For a channel with a rate limit, a receiver's request to wait, or a pause with a trial to come: takes up to p_wanted turns
-- to send now, and says when the next one comes. The state is in one row, so the limit holds across workers.
-- It never waits for that row: the caller may hold other channels' rows.
create or replace function signalbox.take_send_turns(p_channel_id integer, p_wanted integer, p_now timestamptz,
                                                     out turns integer, out next_at timestamptz)
language plpgsql volatile as $$
declare
    -- Workers cannot wake more precisely than this, so a fast channel may catch up on as much.
    c_slack constant interval := '20 ms';
    v_policy signalbox.channel_policies;
    v_state  signalbox.channel_states;
    v_from   timestamptz;
begin
    turns := 0;
    select greatest(next_send_at, trial_at) into next_at from signalbox.channel_states where channel_id = p_channel_id;
    if next_at > p_now or coalesce(signalbox.next_effect_due(p_channel_id, '-infinity') > p_now, true) then
        return;
    end if;
    select * into v_state from signalbox.channel_states where channel_id = p_channel_id for no key update skip locked;
    next_at := greatest(v_state.next_send_at, v_state.trial_at);
    if not found or next_at > p_now or v_state.paused_at is not null and v_state.trial_at is null then
        return;
    end if;

    select * into v_policy from signalbox.channel_policies where id = p_channel_id;
    turns := case when v_state.paused_at is null then p_wanted else 1 end;
    v_from := case when v_policy.send_spacing < c_slack then greatest(v_state.next_send_at, p_now - c_slack) else p_now end;
    turns := least(turns, 1 + floor(date_part('epoch', p_now - v_from) / date_part('epoch', v_policy.send_spacing)));
    update signalbox.channel_states
    set next_send_at = v_from + turns * v_policy.send_spacing,
        trials = trials + (paused_at is not null)::integer,
        -- In case its outcome is never recorded.
        trial_at = case when paused_at is not null
                        then p_now + v_policy.timeout + signalbox.backoff(v_policy.probe_interval, trials, '20 minutes') end
    where channel_id = p_channel_id
    returning greatest(next_send_at, trial_at) into next_at;
end
$$;
