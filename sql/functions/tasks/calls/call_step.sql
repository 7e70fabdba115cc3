-- Queues a call the first time, and parks the job while it is pending or ambiguous. Then it records {status, code, reply,
-- error}, or raises the error unless the step continues. The caller has held the job before the effect is read here, so
-- the note of its outcome is not used up before the job is parked.
create or replace function signalbox.call_step(a signalbox.step_action) returns void
language plpgsql volatile as $$
declare
    v_result jsonb;
    v_call   signalbox.calls;
    v_effect record;
begin
    select * into v_call from signalbox.calls where execution_id = a.execution_id and step = a.step;
    if not found or v_call.retried_by is not null and signalbox.is_unsent(v_call.effect_id) then
        perform signalbox.make_call(a, v_call), signalbox.suspend_jobs(array[a], 'reply');
        return;
    end if;

    select status, cause, reason, effect_key, created_at into v_effect from signalbox.ledger_rows where id = v_call.effect_id;
    if v_call.retried_by is not null or v_call.failure_is_handled <> a.flag then
        update signalbox.calls set retried_by = null, failure_is_handled = a.flag where effect_id = v_call.effect_id;
        perform signalbox.remove_failures(array[v_call.effect_id], null) where a.flag and v_effect.status = 'failed';
    end if;
    if v_effect.status in ('pending', 'ambiguous') then
        perform signalbox.suspend_jobs(array[a], 'reply');
        return;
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
    if v_result ->> 'error' is not null and not a.flag then
        raise 'the call to % failed: %', a.name, v_result ->> 'error' using errcode = 'SB400';
    end if;
    perform signalbox.count_step_failure(a.execution_id, a.step) where v_result ->> 'error' is not null;
    a.took := signalbox.now() - v_effect.created_at;
    perform signalbox.add_steps(array(select signalbox.finished_step_of(a, v_result, signalbox.now())));
end
$$;
