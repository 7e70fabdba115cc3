-- {status, code, reply, error, effect_key} of an open call, or null while it is pending or ambiguous. One that is overdue
-- and may have arrived is `ambiguous`. One that is overdue and unsent has no answer until it has been given up.
create or replace function signalbox.call_answer(o signalbox.open_steps, p_is_overdue boolean) returns jsonb
language plpgsql stable as $$
declare
    v_call   signalbox.calls;
    v_effect record;
    v_reply  jsonb;
    v_error  text;
begin
    select * into v_call from signalbox.calls where execution_id = o.execution_id and step = o.step;
    select status, cause, reason, (select effect_key from signalbox.effect_ledger where id = v_call.effect_id), owner, unclear_since
    into v_effect from signalbox.effect_states where effect_id = v_call.effect_id;
    if v_effect.status in ('pending', 'ambiguous') then
        return case when p_is_overdue and (v_effect.status = 'ambiguous' or v_effect.owner is not null or v_effect.unclear_since is not null)
                    then jsonb_build_object('status', 'ambiguous', 'effect_key', v_effect.effect_key,
                                            'error', 'no reply came in time, and it may have arrived') end;
    elsif v_effect.cause = 'timeout' and p_is_overdue then
        return jsonb_build_object('status', 'timed_out', 'effect_key', v_effect.effect_key, 'error', 'it could not be sent in time');
    end if;

    if v_effect.status = 'failed' or v_effect.cause = 'attempt' then
        begin
            v_reply := v_call.reply::jsonb;
            if pg_column_size(v_reply) >= 512 then
                perform signalbox.check_payload(v_reply, 'it');
            end if;
        exception when data_exception or sqlstate 'SB413' then
            v_reply := null;
            v_error := 'the reply cannot be stored: ' || sqlerrm;
        end;
    else
        -- A person or evidence has settled it. The reply that is stored belongs to an unclear attempt.
        v_reply := case v_effect.status when 'delivered' then v_call.given_reply end;
        v_call := null;
    end if;
    return jsonb_build_object('status', v_effect.status, 'code', v_call.code, 'reply', v_reply, 'effect_key', v_effect.effect_key, 'error',
        coalesce(case v_effect.status when 'delivered' then v_call.problem when 'failed' then v_effect.reason
                                      else 'it was discarded: ' || v_effect.reason end, v_error));
end
$$;
