-- Makes the effect of a step pending again, with the step's present words, if it certainly did not arrive. Returns whether it did that.
create or replace function signalbox.send_step_again(p_id bigint, p_wanted signalbox.wanted_effect, p_by text) returns boolean
language plpgsql volatile as $$
declare
    v_keys text[] := signalbox.lock_effects(array(select effect_key from signalbox.effect_ledger where id = p_id), '{failed,discarded}');
begin
    if v_keys = '{}' or not signalbox.is_unsent(p_id) then
        return false;
    end if;
    perform signalbox.reword_effect(p_id, null, null, p_wanted.message, p_wanted.data);
    perform signalbox.decide(p_by, null, 'retry', 'retry', v_keys, 'its execution was retried');
    return true;
end
$$;
