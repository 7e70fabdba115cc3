-- Queues a call the first time, and parks the job while it is pending or ambiguous, returning null. Then it returns
-- {status, code, reply, error}. That is recorded unless it has an error and p_continues is not set.
create or replace function signalbox.call_step(
    p_execution_id uuid, p_token bigint, p_step text, p_channel text, p_message text, p_data jsonb, p_continues boolean)
returns jsonb
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_result jsonb;
    v_step   signalbox.step_action;
    v_call   signalbox.calls;
    v_effect record;
begin
    -- Held before the effect is read, so that the note of its outcome is not used up before the job is parked.
    perform signalbox.hold_job(p_execution_id, p_token);
    v_result := signalbox.step_result(p_execution_id, p_step);
    if v_result is not null then
        return v_result;
    end if;
    select * into v_call from signalbox.calls where execution_id = p_execution_id and step = p_step;
    if not found or v_call.retried_by is not null and signalbox.is_unsent(v_call.effect_id) then
        select p_execution_id, 'call', p_step, p_channel, p_message, p_data, p_continues
        into v_step.execution_id, v_step.kind, v_step.step, v_step.name, v_step.message, v_step.value, v_step.flag;
        perform signalbox.make_call(v_step, v_call), signalbox.park_job(p_execution_id, true);
        return null;
    end if;

    select status, cause, reason, effect_key, created_at into v_effect from signalbox.ledger_rows where id = v_call.effect_id;
    if v_call.retried_by is not null or v_call.failure_is_handled <> p_continues then
        update signalbox.calls set retried_by = null, failure_is_handled = p_continues where effect_id = v_call.effect_id;
        perform signalbox.remove_failures(array[v_call.effect_id], null) where p_continues and v_effect.status = 'failed';
    end if;
    if v_effect.status in ('pending', 'ambiguous') then
        perform signalbox.park_job(p_execution_id, true);
        return null;
    end if;

    -- What a person or evidence has settled has no reply: the one that is stored belongs to an unclear attempt.
    if v_effect.status <> 'failed' and v_effect.cause <> 'attempt' then
        v_call := null;
    end if;
    v_result := jsonb_build_object('status', v_effect.status, 'code', v_call.code, 'effect_key', v_effect.effect_key, 'error',
        case v_effect.status when 'delivered' then v_call.problem when 'failed' then v_effect.reason
                             else 'it was discarded: ' || v_effect.reason end);
    begin
        perform signalbox.check_payload(v_call.reply::jsonb, 'it');
        v_result := v_result || jsonb_build_object('reply', v_call.reply::jsonb);
    exception when data_exception or sqlstate 'SB413' then
        v_result := v_result || jsonb_build_object('reply', null, 'error', coalesce(v_result ->> 'error', 'the reply cannot be stored: ' || sqlerrm));
    end;
    if v_result ->> 'error' is not null and not p_continues then
        raise 'the call to % failed: %', p_channel, v_result ->> 'error' using errcode = 'SB400';
    end if;
    return signalbox.record_step(p_execution_id, p_token, p_step, 'call', v_result, signalbox.now() - v_effect.created_at);
end
$$;
