-- Counts a channel's bad attempts in a row, pauses it when they are too many, and ends a pause that was probing.
-- p_trouble holds the attempts of one batch that did not deliver, numbered by n; p_last_delivered is the number of
-- the last one that did.
create or replace function signalbox.track_channel_health(p_channel_id integer, p_last_delivered bigint, p_trouble jsonb)
returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz;
    v_policy  signalbox.channel_policies;
    v_state   signalbox.channel_states;
    v_attempt record;
    v_retried boolean;
begin
    -- An operator is pausing or resuming it, which overrules this.
    if not signalbox.try_use_channel(p_channel_id) then
        return;
    end if;
    if p_last_delivered is not null then
        update signalbox.channel_states
        set failures_in_row = 0, probe_at = null, paused_at = case when probe_at is null then paused_at end,
            pause_reason = case when probe_at is null then pause_reason end
        where channel_id = p_channel_id and (failures_in_row > 0 or probe_at is not null);
    end if;
    if p_trouble is null then
        return;
    end if;

    v_now := signalbox.now();
    select * into v_policy from signalbox.channel_policies where id = p_channel_id;
    select * into v_state from signalbox.channel_states where channel_id = p_channel_id for no key update;
    for v_attempt in
        select * from jsonb_to_recordset(p_trouble) a(n bigint, outcome text, error text, sign text, engine_born boolean, retry_after_ms bigint, reply text)
        where sign is distinct from 'local' order by n
    loop
        -- A receiver that asks for patience is working. The whole channel waits, though never for long.
        if v_attempt.outcome = 'not_sent' and v_attempt.retry_after_ms > 0 then
            v_state.next_send_at := greatest(v_state.next_send_at, v_now + least(v_attempt.retry_after_ms, 60000) * interval '1 ms');
            continue;
        end if;
        continue when v_attempt.n < p_last_delivered and v_attempt.sign is null;
        v_state.failing_since := case v_state.failures_in_row when 0 then v_now else v_state.failing_since end;
        v_state.failures_in_row := v_state.failures_in_row + 1;
        v_state.last_failure_at := v_now;
        v_state.last_error := coalesce(v_attempt.error, v_attempt.outcome)
                              || case when strpos(v_attempt.error, v_attempt.reply) = 0 then ': ' || v_attempt.reply else '' end;
        continue when not coalesce(v_state.probe_at is not null or v_state.paused_at is null
                                   and (v_attempt.sign = 'gone' or v_state.failures_in_row >= v_policy.pause_after), false);

        -- A probe is a real effect, so a channel probes only while a failure costs nothing.
        v_retried := v_attempt.outcome = 'not_sent' or v_attempt.outcome = 'unclear' and v_policy.idempotent;
        v_state.probe_at := case when v_retried then v_now + v_policy.probe_interval end;
        v_state.pause_reason := case when v_attempt.sign = 'gone' then 'the destination is gone: '
                                     else format('%s attempts in a row did not deliver; the last: ', v_state.failures_in_row)
                                end || coalesce(v_attempt.error, v_attempt.outcome);
        if v_state.paused_at is null and not v_attempt.engine_born then
            perform signalbox.announce_pause(v_policy.name, v_state.pause_reason, null);
        end if;
        v_state.paused_at := coalesce(v_state.paused_at, v_now);
    end loop;

    update signalbox.channel_states
    set failures_in_row = v_state.failures_in_row, next_send_at = v_state.next_send_at, paused_at = v_state.paused_at,
        pause_reason = v_state.pause_reason, probe_at = v_state.probe_at, failing_since = v_state.failing_since,
        last_failure_at = v_state.last_failure_at, last_error = v_state.last_error
    where channel_id = p_channel_id;
end
$$;
