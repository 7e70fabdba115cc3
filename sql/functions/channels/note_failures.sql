-- Counts a channel's bad attempts in a row, has its receiver probed, and pauses it when they are too many.
-- p_failures holds those of one batch, numbered by n. p_last_answer is the number of the last attempt that was answered.
create or replace function signalbox.note_failures(p_channel_id integer, p_failures jsonb, p_last_answer bigint) returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_policy  signalbox.channel_policies;
    v_state   signalbox.channel_states;
    v_attempt record;
    v_is_free boolean;
    v_was_paused boolean;
begin
    select * into v_policy from signalbox.channel_policies where id = p_channel_id;
    select * into v_state from signalbox.channel_states where channel_id = p_channel_id for no key update;
    v_was_paused := v_state.paused_at is not null;
    for v_attempt in
        select * from jsonb_to_recordset(p_failures) a(n bigint, outcome text, error text, sign text, can_probe boolean,
                                                       engine_born boolean, retry_after_ms bigint, reply text)
        order by n
    loop
        -- A receiver that asks for patience is working. The whole channel waits, though never for long.
        if v_attempt.outcome = 'not_sent' and v_attempt.retry_after_ms > 0 then
            v_state.next_send_at := greatest(v_state.next_send_at, v_now + least(v_attempt.retry_after_ms, 60000) * interval '1 ms');
            continue;
        end if;
        v_is_free := v_attempt.outcome = 'not_sent' or v_attempt.outcome = 'unclear' and v_policy.idempotent;
        -- Each further send into such a silence would be ambiguous too, so the next waits for a probe.
        if v_attempt.sign = 'silence' and v_attempt.can_probe and not v_is_free and v_policy.pause_after is not null
           and v_state.paused_at is null and v_state.probe_trust <> 'misleading' then
            v_state.probe_at := coalesce(v_state.probe_at, v_now);
        end if;
        v_state.announces_pause := not v_attempt.engine_born;
        v_state.last_failure_at := v_now;
        continue when v_attempt.n < p_last_answer and v_attempt.sign is distinct from 'gone';

        v_state.failing_since := case v_state.failures_in_row when 0 then v_now else v_state.failing_since end;
        v_state.failures_in_row := v_state.failures_in_row + 1;
        v_state.last_error := coalesce(v_attempt.error, v_attempt.outcome)
                              || case when strpos(v_attempt.error, v_attempt.reply) = 0 then ': ' || v_attempt.reply else '' end;
        -- An operator's pause, and that of a destination which is gone, are a person's to end.
        continue when v_state.paused_at is not null and num_nonnulls(v_state.probe_at, v_state.trial_at) = 0;

        if v_attempt.sign = 'gone' then
            v_state.pause_reason := 'the destination is gone: ' || coalesce(v_attempt.error, v_attempt.outcome);
            select null, null, null into v_state.probe_at, v_state.trial_at, v_state.unreachable_since;
        elsif v_state.unreachable_since is not null then
            v_state.trial_at := null;
        elsif v_state.paused_at is not null or v_state.failures_in_row >= v_policy.pause_after then
            v_state.pause_reason := format('%s in a row did not deliver; the last: %s',
                signalbox.counted(v_state.failures_in_row, 'attempt', 'attempts'), coalesce(v_attempt.error, v_attempt.outcome));
            v_state.trials := greatest(v_state.trials - v_is_free::integer, 0);
            v_state.trial_at := v_now + signalbox.backoff(v_policy.probe_interval, case when v_is_free then 0 else v_state.trials end, '20 minutes');
            v_state.probe_at := case when v_attempt.can_probe then coalesce(v_state.probe_at, v_now) end;
        else
            continue;
        end if;
        v_state.paused_at := coalesce(v_state.paused_at, v_now);
    end loop;

    update signalbox.channel_states s
    set (failures_in_row, failing_since, last_failure_at, last_error, next_send_at, paused_at, pause_reason, announces_pause,
         probe_at, trial_at, trials, unreachable_since)
      = (v_state.failures_in_row, v_state.failing_since, v_state.last_failure_at, v_state.last_error, v_state.next_send_at,
         v_state.paused_at, v_state.pause_reason, v_state.announces_pause,
         v_state.probe_at, v_state.trial_at, v_state.trials, v_state.unreachable_since)
    where channel_id = p_channel_id;
    if v_state.paused_at is not null and not v_was_paused and v_state.announces_pause then
        perform signalbox.announce_pause(v_policy.name, v_state.pause_reason, null);
    end if;
end
$$;
