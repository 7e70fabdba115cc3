-- For a step that has called before. If that call certainly did not arrive and the execution has been retried, it is made
-- again as the step has it now, under the same id unless its channel is another.
create or replace function signalbox.take_up_call(p_step signalbox.step_action, p_former signalbox.calls) returns void
language plpgsql volatile as $$
declare
    v_wanted signalbox.wanted_effect;
    v_id     bigint;
begin
    if p_former.retried_by is not null and signalbox.is_unsent(p_former.effect_id) then
        v_wanted := (signalbox.step_effects(array[p_step]))[1];
        v_id := coalesce((select id from signalbox.effect_ledger where id = p_former.effect_id and channel_id = v_wanted.channel_id),
                         (select id from signalbox.effect_ledger where effect_key = v_wanted.effect_key and is_call));
        perform signalbox.decide(p_former.retried_by, null, 'discard', 'retry', signalbox.lock_effects(array[effect_key], '{failed}'),
                                 'its execution was retried, and calls ' || p_step.name || ' now')
        from signalbox.effect_ledger where id = p_former.effect_id and id is distinct from v_id;
        if v_id is null then
            v_id := (signalbox.queue_effects(array[v_wanted], p_is_persons_word => true))[1];
        else
            perform signalbox.send_step_again(v_id, v_wanted, p_former.retried_by);
        end if;
        if v_id is null then
            raise 'an earlier step of this name has sent to this channel: give this one another' using errcode = 'SB400';
        end if;
        update signalbox.calls set (effect_id, code, reply, problem, given_reply) = (v_id, null, null, null, null) where effect_id = p_former.effect_id;
    end if;
    v_id := coalesce(v_id, p_former.effect_id);
    update signalbox.calls set (retried_by, failure_is_handled, is_abandoned) = (null, p_step.flag, false) where effect_id = v_id;
    perform signalbox.remove_failures(array[v_id], null) from signalbox.open_effects where effect_id = v_id and status = 'failed' and p_step.flag;
    -- It may have its answer already.
    insert into signalbox.execution_notes (execution_id, what) values (p_step.execution_id, 'wake');
end
$$;
