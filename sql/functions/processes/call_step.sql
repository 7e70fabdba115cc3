-- Queues a call the first time, and parks the job while it is pending or ambiguous, returning null. Then it returns
-- {status, code, reply, error}. That is recorded unless it has an error and p_continues is not set.
create or replace function signalbox.call_step(
    p_execution_id uuid, p_token bigint, p_step text, p_channel text, p_message text, p_data jsonb, p_continues boolean)
returns jsonb
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_result jsonb;
    v_effect signalbox.effect_ledger;
    v_reply  signalbox.call_replies;
    v_key    text;
begin
    -- Held before the effect is read, so that the note of its outcome is not used up before the job is parked.
    perform signalbox.hold_job(p_execution_id, p_token);
    v_result := signalbox.step_result(p_execution_id, p_step);
    if v_result is not null then
        return v_result;
    end if;
    select * into v_effect from signalbox.effect_ledger where execution_id = p_execution_id and step = p_step and is_call;
    if not found then
        v_key := signalbox.queue_step_effect(p_execution_id, p_step, p_channel, p_message, p_data, p_is_call => true);
        select * into v_effect from signalbox.effect_ledger where effect_key = v_key;
    end if;
    if v_effect.failure_is_handled <> p_continues then
        update signalbox.effect_ledger set failure_is_handled = p_continues where id = v_effect.id;
        perform signalbox.remove_failures(array[v_effect.id], null) where p_continues and v_effect.status = 'failed';
    end if;
    if v_effect.status in ('pending', 'ambiguous') then
        perform signalbox.park_job(p_execution_id, true);
        return null;
    end if;

    -- What a person or evidence has settled has no reply: the one that is stored belongs to an unclear attempt.
    select * into v_reply from signalbox.call_replies
    where effect_id = v_effect.id and (v_effect.status = 'failed' or v_effect.status = 'delivered' and v_effect.reason is null);
    v_result := jsonb_build_object('status', v_effect.status, 'code', v_reply.code, 'effect_key', v_effect.effect_key, 'error',
        case v_effect.status when 'delivered' then v_reply.problem when 'failed' then v_effect.reason
                             else 'it was discarded: ' || v_effect.reason end);
    begin
        perform signalbox.check_payload(v_reply.reply::jsonb, 'it');
        v_result := v_result || jsonb_build_object('reply', v_reply.reply::jsonb);
    exception when data_exception or sqlstate 'SB413' then
        v_result := v_result || jsonb_build_object('reply', null, 'error', coalesce(v_result ->> 'error', 'the reply cannot be stored: ' || sqlerrm));
    end;
    if v_result ->> 'error' is not null and not p_continues then
        raise 'the call to % failed: %', p_channel, v_result ->> 'error' using errcode = 'SB400';
    end if;
    return signalbox.record_step(p_execution_id, p_token, p_step, 'call', v_result, signalbox.now() - v_effect.created_at);
end
$$;
