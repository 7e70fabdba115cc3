-- Queues the effect of a call step. p_former is its call so far, if that certainly did not arrive and the execution has
-- been retried: it is then made again as the step has it now, under the same id unless its channel is another.
create or replace function signalbox.make_call(p_step signalbox.step_action, p_former signalbox.calls) returns void
language plpgsql volatile as $$
declare
    v_wanted signalbox.wanted_effect := (signalbox.step_effects(array[p_step]))[1];
    v_id     bigint;
begin
    if p_former.effect_id is not null then
        v_id := coalesce((select id from signalbox.effect_ledger where id = p_former.effect_id and channel_id = v_wanted.channel_id),
                         (select id from signalbox.effect_ledger where effect_key = v_wanted.effect_key and is_call));
        perform signalbox.decide(p_former.retried_by, null, 'discard', 'retry', signalbox.lock_effects(array[effect_key], '{failed}'),
                                 'its execution was retried, and calls ' || p_step.name || ' now')
        from signalbox.effect_ledger where id = p_former.effect_id and id is distinct from v_id;
    end if;
    if v_id is null then
        v_id := (signalbox.queue_effects(array[v_wanted], p_is_persons_word => p_former.effect_id is not null))[1];
    elsif signalbox.lock_effects(array(select effect_key from signalbox.effect_ledger where id = v_id), '{failed,discarded}') <> '{}'
          and signalbox.is_unsent(v_id) then
        perform signalbox.reword_effect(v_id, null, null, v_wanted.message, v_wanted.data);
        perform signalbox.decide(p_former.retried_by, null, 'retry', 'retry', array[effect_key], 'its execution was retried')
        from signalbox.effect_ledger where id = v_id;
    end if;
    if v_id is null then
        raise 'an earlier step of this name has sent to this channel: give this one another' using errcode = 'SB400';
    end if;

    insert into signalbox.calls (execution_id, step, effect_id, failure_is_handled) values (p_step.execution_id, p_step.step, v_id, p_step.flag)
    on conflict (execution_id, step) do update
    set (effect_id, failure_is_handled, retried_by, code, reply, problem) = (v_id, p_step.flag, null, null, null, null);
    -- A mute has answered it already.
    insert into signalbox.execution_notes (execution_id, what)
    select p_step.execution_id, 'wake' from signalbox.ledger_rows where id = v_id and status <> 'pending';
    perform signalbox.wake_workers();
end
$$;
